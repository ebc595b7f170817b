"""Like scores meet, at tables of two to eight."""

from fractions import Fraction
from typing import Literal

import pydantic

from gameplugins.contract import N_, InvalidInput, _
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules, smallest_table
from league.engine.formats.swiss_pairs import draw_pairs
from league.engine.formats.swiss_partners import draw_partners
from league.engine.formats.swiss_tables import draw_tables
from league.engine.formats.tables import (
    TWO_PAIRS,
    check_drawn_partners,
    check_entries,
    check_table_size,
    table_size_field,
)
from league.engine.settings import StageSettings


class SwissSettings(StageSettings):
    rounds: int | None = pydantic.Field(
        None,
        ge=1,
        le=100,
        title=N_("Rounds"),
        description=N_("Leave empty for enough rounds to find one winner."),
    )
    table_size: int | None = table_size_field()
    pairing: Literal["halves", "neighbours"] = pydantic.Field(
        "halves",
        title=N_("Who meets whom"),
        description=N_("Either way, the draw avoids rematches."),
        json_schema_extra={
            "x-labels": {
                "halves": N_("Among equals, top half against bottom half"),
                "neighbours": N_("First against second, third against fourth"),
            }
        },
    )
    partners: Literal["fixed", "drawn"] = pydantic.Field(
        "fixed",
        title=N_("Partners in a game of pairs"),
        description=N_(
            "With drawn partners, players enter alone and are ranked singly, "
            "and pairs meet by their combined points."
        ),
        json_schema_extra={
            "x-labels": {"fixed": N_("The same throughout"), "drawn": N_("Drawn each round")}
        },
    )

    @property
    def draws_partners(self) -> bool:
        return self.partners == "drawn"


def enough_rounds(entries: int) -> int:
    """As many as it takes to halve the field down to one."""
    return max(1, (entries - 1).bit_length())


class Swiss(RoundFormat[SwissSettings]):
    key = "swiss"
    name = N_("Swiss")
    description = N_("Entries with like scores meet, and nobody is knocked out.")
    settings_type = SwissSettings
    needs_results = True
    parts_teams = True

    def check(self, settings: SwissSettings, rules: TableRules, entries: int | None) -> None:
        if settings.draws_partners:
            check_drawn_partners(rules, entries, "partners")
            if self.table_size(settings, rules) != 2:
                raise InvalidInput(_("Drawn partners play two against two."), "table_size")
        check_table_size(self.table_size(settings, rules), rules)
        check_entries(entries, rules, settings.advance)

    def round_count(self, settings: SwissSettings, field: DrawInput) -> int:
        """Those who withdraw still count, so that the evening keeps its announced length."""
        fewest = TWO_PAIRS if settings.draws_partners else smallest_table(field.rules)
        if sum(each.active for each in field.entrants) < fewest:
            return len(field.history)
        return settings.rounds or enough_rounds(len(field.entrants))

    def draw(self, settings: SwissSettings, field: DrawInput) -> Draw:
        rounds_after = self.round_count(settings, field) - len(field.history) - 1
        if settings.draws_partners:
            return draw_partners(field, max(0, rounds_after))
        size = self.table_size(settings, field.rules)
        neighbours = settings.pairing == "neighbours"
        if size > 2:
            return draw_tables(field, size, neighbours=neighbours)
        return draw_pairs(field, rounds_after, neighbours=neighbours)

    def meetings_allowed(self, settings: SwissSettings) -> int | None:
        return None if settings.draws_partners else 1

    def gap_allowed(self, settings: SwissSettings, field: DrawInput) -> Fraction | None:
        """One win; or, where game scores count, half of the way from first to last."""
        if settings.draws_partners:  # the lot puts the first beside the last
            return None
        by_result = settings.result_points
        if settings.rank_by == "score" or (by_result and by_result.per_score):
            scores = [each.points for each in field.entrants if each.active] or [Fraction(0)]
            return Fraction(max(scores) - min(scores), 2)
        if by_result:
            return by_result.win - min(by_result.loss, Fraction(0))
        by_size = (x for each in (settings.placing_points_by_size or {}).values() for x in each)
        by_place = (*(settings.placing_points or [Fraction(1)]), *by_size, Fraction(0))
        return max(by_place) - min(by_place)
