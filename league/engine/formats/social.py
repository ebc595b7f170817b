"""Tables drawn so that people meet as many others as possible."""

import pydantic

from gameplugins.contract import N_
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules
from league.engine.formats.schedules.planning import next_round
from league.engine.formats.schedules.schedule_input import MAX_ROUNDS, ScheduleInput
from league.engine.formats.tables import check_entries, check_table_size, table_of
from league.engine.settings import StageSettings
from league.engine.standings_settings import MAX_SIDES, ByeWorth

USUAL_TABLE = 4


class SocialSettings(StageSettings):
    usual_bye = ByeWorth.AVERAGE

    rounds: int = pydantic.Field(
        4,
        ge=1,
        le=MAX_ROUNDS,
        title=N_("Rounds"),
        description=N_("All of them are planned together, so that few people meet twice."),
    )
    table_size: int | None = pydantic.Field(
        None,
        ge=2,
        le=MAX_SIDES,
        title=N_("Entries at a table"),
        description=N_("Leave empty for four, or the nearest number that the game allows."),
    )

    def size_for(self, rules: TableRules) -> int:
        allowed = (size for size in rules.sides if size >= 2)
        return self.table_size or min(allowed, key=lambda size: abs(size - USUAL_TABLE), default=2)


class Social(RoundFormat[SocialSettings]):
    key = "social"
    name = N_("Social tables")
    description = N_("Tables are drawn so that people meet as many others as possible.")
    settings_type = SocialSettings

    def check(self, settings: SocialSettings, rules: TableRules, entries: int | None) -> None:
        check_table_size(settings.size_for(rules), rules)
        check_entries(entries, rules, settings.advance)

    def table_size(self, settings: SocialSettings, rules: TableRules) -> int:
        return settings.size_for(rules)

    def round_count(self, settings: SocialSettings, field: DrawInput) -> int:
        return settings.rounds

    def draw(self, settings: SocialSettings, field: DrawInput) -> Draw:
        size = settings.size_for(field.rules)
        evening = ScheduleInput.of(field, settings.rounds, size, partnered=False)
        tables = next_round(evening)
        return Draw(
            tables=tuple(map(table_of, tables)),
            byes=evening.sitting_out(tables),
        )
