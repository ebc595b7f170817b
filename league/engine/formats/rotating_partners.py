"""Two against two with a new partner each round, as at a whist drive."""

import pydantic

from gameplugins.contract import N_
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules
from league.engine.formats.schedules.planning import next_round
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS, ScheduleInput
from league.engine.formats.tables import TWO_PAIRS, check_drawn_partners, check_entries
from league.engine.settings import StageSettings
from league.engine.standings_settings import ByeWorth


class RotatingPartnersSettings(StageSettings):
    usual_bye = ByeWorth.AVERAGE

    rounds: int = pydantic.Field(
        4,
        ge=1,
        le=MAX_ROUNDS,
        title=N_("Rounds"),
        description=N_("Partners change every round, and players take turns to sit out."),
    )

    @property
    def draws_partners(self) -> bool:
        return True


class RotatingPartners(RoundFormat[RotatingPartnersSettings]):
    key = "rotating_partners"
    name = N_("Rotating partners")
    description = N_("Two against two with a new partner each round. Players are ranked singly.")
    settings_type = RotatingPartnersSettings

    def check(
        self, settings: RotatingPartnersSettings, rules: TableRules, entries: int | None
    ) -> None:
        check_drawn_partners(rules, entries)
        check_entries(entries, rules, settings.advance)

    def round_count(self, settings: RotatingPartnersSettings, field: DrawInput) -> int:
        return settings.rounds

    def draw(self, settings: RotatingPartnersSettings, field: DrawInput) -> Draw:
        evening = ScheduleInput.of(field, settings.rounds, TWO_PAIRS, partnered=True)
        tables = next_round(evening)
        return Draw(
            tables=tuple((seats[:2], seats[2:]) for seats in tables),
            byes=evening.sitting_out(tables),
        )
