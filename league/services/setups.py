"""All that says how a tournament is played, apart from any one tournament.

Tonight's session, a follow-up and a rule book each start from one.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from gameplugins.contract import Json
from league.engine.formats.manual import Manual
from league.engine.formats.swiss import Swiss
from league.engine.online_settings import OnlineSettings
from league.engine.standings_settings import under_todays_rules
from league.models import AuditEvent, Mode, Stage, Tournament
from league.services.stages import StagePlan

USUAL_STAGES = (StagePlan(Swiss.key),)


@dataclass(frozen=True)
class Setup:
    game: str
    options: Json = field(default_factory=dict)
    stages: Sequence[StagePlan] = USUAL_STAGES
    mode: str = Mode.TABLE
    online: Json = field(default_factory=dict)
    team_best: int = Tournament.team_best.field.default

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        stages = tuple(StagePlan(**each) for each in stored["stages"])
        return replace(cls(**stored), stages=stages)

    def as_json(self) -> Json:
        """The body with which the API makes such a tournament, but for a name."""
        return self.fields | {"stages": [asdict(plan) for plan in self.stages]}

    @property
    def fields(self) -> dict[str, Any]:
        """Those of a `Tournament`."""
        return {name: value for name, value in vars(self).items() if name != "stages"}


def setup_of(tournament: Tournament) -> Setup:
    """What the club chose, on today's defaults."""
    return Setup(
        game=tournament.game,
        options=tournament.options,
        stages=tuple(map(chosen_in, tournament.stages.all())),
        mode=tournament.mode,
        online=_changed(
            OnlineSettings.parse(tournament.online).as_json(), OnlineSettings().as_json()
        ),
        team_best=tournament.team_best,
    )


def chosen_in(stage: Stage) -> StagePlan:
    model = stage.engine.settings_type
    settings = model.parse(under_todays_rules(stage.settings))
    return StagePlan(stage.format, _changed(settings.as_json(), model().as_json()))


def has_imported_seating(tournament: Tournament) -> bool:
    """An import is "seated by hand" only because its tables were given: nobody chose that."""
    imports = AuditEvent.objects.filter(tournament_id=tournament.pk, action="results.imported")
    return tournament.stages.get(number=1).format == Manual.key and imports.exists()


def _changed(values: Json, usual: Json) -> Json:
    return {name: value for name, value in values.items() if value != usual.get(name)}
