"""A seeded knockout. At larger tables the best of each go on."""

from collections.abc import Hashable, Sequence
from math import ceil
from typing import Any

import pydantic

from gameplugins.contract import N_, InvalidInput, _
from league.engine.formats.base import (
    BracketFormat,
    BracketMatch,
    DrawInput,
    Entrant,
    Link,
    Section,
    TableRules,
)
from league.engine.formats.brackets import Bracket, KnockoutSettings, contenders, first_round
from league.engine.formats.seeding import snake, spread
from league.engine.formats.tables import (
    check_entries,
    check_table_size,
    table_size_field,
)
from league.engine.standings_settings import MAX_SIDES


class SingleEliminationSettings(KnockoutSettings):
    third_place: bool = pydantic.Field(
        False,
        title=N_("Play for third place"),
        description=N_("The losers of the two semi-finals meet."),
    )
    third_place_options: dict[str, Any] = pydantic.Field(
        default_factory=dict,
        title=N_("Game options for the match for third place"),
        description=N_("For example a higher target. The other matches keep the stage's options."),
    )
    table_size: int | None = table_size_field()
    advance_per_table: int | None = pydantic.Field(
        None,
        ge=1,
        le=MAX_SIDES - 1,
        title=N_("How many go on from each table"),
        description=N_("Leave empty for the better half."),
    )


class SingleElimination(BracketFormat[SingleEliminationSettings]):
    key = "single_elimination"
    name = N_("Knockout")
    description = N_("Lose and you are out. The top seeds get any byes, and meet last.")
    settings_type = SingleEliminationSettings

    def check(
        self, settings: SingleEliminationSettings, rules: TableRules, entries: int | None
    ) -> None:
        size = self.table_size(settings, rules)
        check_table_size(size, rules)
        check_entries(entries, rules, settings.advance)
        if (settings.advance_per_table or 1) >= size:
            raise InvalidInput(
                _("Someone has to be knocked out: at most %(most)s can go on from each table.")
                % {"most": size - 1},
                "advance_per_table",
            )
        if settings.third_place and size > 2:
            raise InvalidInput(
                _("At tables of more than two, the final itself decides third place."),
                "third_place",
            )
        if entries is not None and entries < size:
            check_table_size(entries, rules)

    def build(
        self, settings: SingleEliminationSettings, field: DrawInput
    ) -> tuple[BracketMatch, ...]:
        by_seed = contenders(field)
        size = self.table_size(settings, field.rules)
        # Those who go on were counted when the stage was set; a withdrawal since is no fault.
        self.check(settings.model_copy(update={"advance": None}), field.rules, len(by_seed))
        if size == 2:
            return _head_to_head(by_seed, settings.third_place)
        return _at_tables(by_seed, size, settings.advance_per_table or size // 2, field.rules)


def _head_to_head(by_seed: Sequence[Entrant], third_place: bool) -> tuple[BracketMatch, ...]:
    bracket = Bracket()
    slots, round = first_round(by_seed), 1
    while len(slots) > 1:
        slots, losers = bracket.halve(round, Section.MAIN, slots)
        round += 1
        if third_place and len(losers) == 2:
            bracket.halve(round, Section.THIRD_PLACE, losers)
    return bracket.in_order()


def _at_tables(
    by_seed: Sequence[Entrant], size: int, go_on: int, rules: TableRules
) -> tuple[BracketMatch, ...]:
    bracket = Bracket()
    former_group = {each.id: each.former_group for each in by_seed}

    def origin(side: int | Link) -> Hashable:
        return ("table", side.match) if isinstance(side, Link) else former_group[side]

    left: list[int | Link] = [each.id for each in by_seed]  # in the order that seeding expects
    round = 1
    while len(left) > size:
        shapes = _table_shapes(len(left), size, go_on, rules)
        byes = len(left) - sum(seats for seats, _through in shapes)
        left, playing = left[:byes], left[byes:]
        tables: list[list[int | Link]] = [[] for _shape in shapes]
        dealt = snake([seats for seats, _through in shapes])
        rows = [index // len(shapes) for index in range(len(playing))]
        for side, at in zip(playing, spread(dealt, [*map(origin, playing)], rows), strict=True):
            tables[at].append(side)
        matches = [bracket.add(round, Section.MAIN, table) for table in tables]
        for place in range(1, size):
            pairs = zip(matches, shapes, strict=True)
            links = [Link(match, place) for match, (_seats, through) in pairs if place <= through]
            left += links if place % 2 else reversed(links)
        round += 1
    bracket.add(round, Section.MAIN, left)
    return bracket.in_order()


def _table_shapes(left: int, size: int, go_on: int, rules: TableRules) -> list[tuple[int, int]]:
    """The seats at each table of a round and how many go on from it, easiest table first.

    The round cuts the field to a number that fills every later table. It uses smaller tables
    before byes; where the game has none small enough, more go on from a table.
    """
    allowed = [seats for seats in rules.sides if go_on < seats <= size]
    target = size
    while (larger := target // go_on * size + target % go_on) < left:
        target = larger
    out = left - target
    fewest = ceil(out / (size - go_on))
    count = min(max(fewest, out // (allowed[0] - go_on)), target // go_on)
    while True:
        each, more = divmod(min(out, count * (size - go_on)), count)
        losing = [each] * (count - more) + [each + 1] * more
        seats = [next(fit for fit in allowed if fit >= go_on + losers) for losers in losing]
        if sum(seats) <= left:
            return [(fit, fit - losers) for fit, losers in zip(seats, losing, strict=True)]
        count -= 1
