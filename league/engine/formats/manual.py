"""The organiser seats the tables, or imports them."""

from itertools import islice

from gameplugins.contract import N_
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules
from league.engine.formats.tables import (
    check_entries,
    check_table_size,
    choose_byes,
    present,
    table_of,
    table_size_field,
    table_sizes,
)
from league.engine.settings import StageSettings


class ManualSettings(StageSettings):
    table_size: int | None = table_size_field()


class Manual(RoundFormat[ManualSettings]):
    key = "manual"
    name = N_("Seated by hand")
    description = N_("You seat the tables, or import them, for as many rounds as you like.")
    settings_type = ManualSettings

    def check(self, settings: ManualSettings, rules: TableRules, entries: int | None) -> None:
        check_table_size(self.table_size(settings, rules), rules)
        check_entries(entries, rules, settings.advance)

    def round_count(self, settings: ManualSettings, field: DrawInput) -> None:
        return None

    def draw(self, settings: ManualSettings, field: DrawInput) -> Draw:
        """In seed order, as a start for the organiser to change."""
        by_seed = sorted(present(field), key=lambda each: each.seed)
        wanted = self.table_size(settings, field.rules)
        sizes = table_sizes(len(by_seed), wanted, field.rules.sides)
        byes = choose_byes(field, len(by_seed) - sum(sizes))
        waiting = (each.id for each in by_seed if each.id not in byes)
        return Draw(tuple(table_of(islice(waiting, size)) for size in sizes), byes)

    def meetings_allowed(self, settings: ManualSettings) -> None:
        return None
