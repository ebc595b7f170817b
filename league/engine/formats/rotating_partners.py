"""Two against two with a new partner each round, as at a whist drive."""

import pydantic

from gameplugins.contract import N_, InvalidInput, _
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules
from league.engine.formats.schedules.planning import next_round
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS, ScheduleInput
from league.engine.formats.tables import check_entries
from league.engine.settings import ByeWorth, StageSettings

SEATS = 4


class RotatingPartnersSettings(StageSettings):
    usual_bye = ByeWorth.AVERAGE

    rounds: int = pydantic.Field(
        4,
        ge=1,
        le=MAX_ROUNDS,
        title=N_("Rounds"),
        description=N_("Partners change every round, and players take turns to sit out."),
    )


class RotatingPartners(RoundFormat[RotatingPartnersSettings]):
    key = "rotating_partners"
    name = N_("Rotating partners")
    description = N_("Two against two with a new partner each round. Players are ranked singly.")
    settings_type = RotatingPartnersSettings
    draws_partners = True

    def check(
        self, settings: RotatingPartnersSettings, rules: TableRules, entries: int | None
    ) -> None:
        if rules.seats_per_side != 2 or 2 not in rules.sides:
            raise InvalidInput(_("Rotating partners needs a game that is played two against two."))
        if entries is not None and entries < SEATS:
            raise InvalidInput(_("Rotating partners needs at least four players."))
        check_entries(entries, rules, settings.advance)

    def round_count(self, settings: RotatingPartnersSettings, field: DrawInput) -> int:
        return settings.rounds

    def draw(self, settings: RotatingPartnersSettings, field: DrawInput) -> Draw:
        evening = ScheduleInput.of(field, settings.rounds, SEATS, partnered=True)
        tables = next_round(evening)
        return Draw(
            tables=tuple((seats[:2], seats[2:]) for seats in tables),
            byes=evening.sitting_out(tables),
        )
