"""Everything that shapes a tournament, as one form of several parts.

The parts depend on the game and the formats, so the page posts itself back whenever those change.
"""

from collections.abc import Sequence
from functools import partial

from django import forms
from django.http import QueryDict

from gameplugins.contract import Json, Problem
from league.engine.online_settings import OnlineSettings
from league.engine.planner import Suggestion
from league.errors import Conflict, InvalidInput
from league.models import Mode, Stage, Team, Tournament
from league.queries.club_games import club_of
from league.queries.entries import groups_entries_in_teams
from league.queries.games import (
    Ruleset,
    chosen_ruleset,
    game_line,
    games_for,
    over_preset,
    preset_of,
    ruleset,
)
from league.queries.schemas import field_schemas
from league.services.stages import MAX_STAGES, OPEN_TO_CHANGE, StagePlan
from league.web.shared.problems import add_problems
from league.web.shared.values_forms import ValuesForm, data_for
from league.web.tournaments.basics_form import BasicsForm
from league.web.tournaments.planner_form import PlannerForm
from league.web.tournaments.stage_forms import StageForm

ADDED_STAGE = StagePlan("single_elimination")
USUALLY_GO_ON = 4


class TournamentSetup:
    """`tournament` gives the starting values. It is unsaved on the page for a new one."""

    def __init__(
        self,
        tournament: Tournament,
        plans: Sequence[StagePlan],
        data: QueryDict | None,
        *,
        people: int | None = None,
    ) -> None:
        if data is not None and "mode" not in data:  # the game shown before had no such choice
            data = data.copy()
            data["mode"] = tournament.mode
        self.tournament, self.data = tournament, data
        self.is_open = tournament.status == Tournament.Status.OPEN
        games = {game.key: game for game in games_for(tournament.club_id)}
        has_teams = Team.objects.filter(club=tournament.club_id).exists()
        self.card_games = games if has_teams else None
        self.round_games = list(games) if any(map(club_of, games)) else []
        self.basics = BasicsForm(tournament, games, data)
        self.game = self.basics.chosen_game
        self.options = self._options_form()
        self.online = ValuesForm(
            OnlineSettings, data_for("online", data), current=tournament.online, prefix="online"
        )
        self.planner = PlannerForm(initial={"people": people})
        self.suggestions: list[Suggestion] | None = None
        self.taken: Suggestion | None = None
        self._plans = list(plans)
        self.stages = self._stage_forms(data, self._posted_count())

    @property
    def offers_teams(self) -> bool:
        """A club that has never had any finds them in a tournament's settings."""
        if self.tournament.pk or self.card_games or self.basics["team_best"].errors:
            return True
        return groups_entries_in_teams(self.tournament.club_id)

    # What the buttons do

    def add_stage(self) -> None:
        assert self.data is not None
        data, last = self.data.copy(), self.stages[-1]
        data[last.settings.add_prefix("advance")] = str(USUALLY_GO_ON)
        self.stages = self._stage_forms(data, len(self.stages) + 1)

    def remove_stage(self) -> None:
        self.stages = self._stage_forms(self.data, len(self.stages) - 1)

    def suggest(self) -> None:
        self.planner = PlannerForm(self.data)
        if self.game and self.options and not self.options.errors:
            club_id = self.tournament.club_id
            self.suggestions = self.planner.suggest(self.game.key, self.options.values, club_id)

    def take(self, title: str) -> None:
        self.suggest()
        self.taken = next((each for each in self.suggestions or () if each.title == title), None)
        if self.taken:
            self._plans = [StagePlan(**stage) for stage in self.taken.stages]
            self.stages = self._stage_forms(None, len(self._plans))
            self.suggestions = None

    def keep_planner(self) -> None:
        """Keeps what was typed there without asking for what wasn't."""
        self.planner = PlannerForm(self.data)
        self.planner.errors.clear()

    # What was asked for

    @property
    def parts(self) -> list[forms.Form]:
        own = [self.basics, self.online, *([self.options] if self.options else [])]
        return [*own, *(part for stage in self.stages for part in stage.parts)]

    @property
    def has_errors(self) -> bool:
        return any(part.errors for part in self.parts)

    def fields(self) -> Json:
        """For the service, once no part has errors."""
        fields = self.basics.cleaned_data | {"online": self.online.values}
        if self.options:
            fields = {"mode": Mode.TABLE, "options": self._options_to_play()} | fields
        return fields

    def plans(self) -> list[StagePlan]:
        return [stage.plan for stage in self.stages]

    def warnings(self) -> list[str]:
        """About points that were just typed, and won't pay what they seem to."""
        changed = (each for each in self.stages if "placing_points" in each.settings.changed_data)
        previews = (each.points_preview for each in changed)
        return [each.warning for each in previews if each and each.warning]

    def show(self, invalid: InvalidInput) -> None:
        """Puts each of a service's problems on the part that it is about."""
        for problem in invalid.problems:
            form = self._form_for(problem)
            add_problems(
                form if form.is_bound else self.basics, InvalidInput(problem.message, *problem.path)
            )

    # For the template

    @property
    def can_add_stage(self) -> bool:
        return len(self.stages) < MAX_STAGES

    def summary(self) -> str:
        """The game's options in a few words."""
        if self.game is None or self.options is None or self.options.errors:
            return ""
        try:
            return game_line(Tournament(game=self.game.key, options=self._options_to_play()))
        except (Conflict, InvalidInput):  # the game has a fault, or has changed its options
            return ""

    def table_options(self) -> list[forms.BoundField]:
        return self._option_fields(online=False)

    def online_options(self) -> list[forms.BoundField]:
        return self._option_fields(online=True)

    def _options_to_play(self) -> Json:
        """A format that draws partners implies pairs, even if their box was left unticked."""
        assert self.game is not None
        assert self.options is not None
        values = over_preset(self.game.key, self.options.values)
        if not any(stage.draws_partners for stage in self.stages):
            return values
        rules = chosen_ruleset(self.game.key, values, self.tournament.club_id)
        return rules.for_pairs().options.as_json()

    def _option_fields(self, *, online: bool) -> list[forms.BoundField]:
        if self.options is None:
            return []
        schemas = field_schemas(self.options.model)
        return [
            each for each in self.options if schemas[each.name].get("x-online", False) == online
        ]

    def _options_form(self) -> ValuesForm | None:
        if self.game is None or not self.is_open:
            return None
        prefix = f"options-{self.game.key}"
        current = self.tournament.options if self.game.key == self.tournament.game else {}
        current = current or preset_of(self.game.key)
        data = data_for(prefix, self.data)
        return ValuesForm(self.game.options_type, data, current=current, prefix=prefix)

    def _posted_count(self) -> int:
        shown = self.data.getlist("shown") if self.data else []
        return sum(f"stage{index}" in shown for index in range(MAX_STAGES)) or len(self._plans)

    def _stage_forms(self, data: QueryDict | None, count: int) -> list[StageForm]:
        begun = 0
        if not self.is_open:
            begun = self.tournament.stages.exclude(status=Stage.Status.WAITING).count()
        count = min(max(count, begun, 1), MAX_STAGES)
        plans = [*self._plans, *[ADDED_STAGE] * count][:count]
        editable: dict[int, set[str]] = {index: set() for index in range(begun)}
        editable[begun - 1] = OPEN_TO_CHANGE
        form = partial(
            StageForm,
            data,
            game=self.game,
            ruleset=self._ruleset(),
            round_games=self.round_games,
            card_games=self.card_games,
        )
        return [
            form(i, plan, is_last=i == count - 1, editable=editable.get(i))
            for i, plan in enumerate(plans)
        ]

    def _ruleset(self) -> Ruleset | None:
        if self.game is None or (self.options and self.options.errors):
            return None
        options = self.options.values if self.options else self.tournament.options
        try:
            rules = ruleset(self.game.key, options)
            return rules if rules.table_rules else None  # a game with a fault raises here
        except Conflict:
            return None

    def _form_for(self, problem: Problem) -> forms.Form:
        match problem.path:
            case ("options", *_rest) if self.options:
                return self.options
            case ("stages", int(index), *inside):
                return self.stages[index].form_for(inside) or self.basics
        return self.basics
