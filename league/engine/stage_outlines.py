"""For the planner: the sensible ways to set up each format, and what each would come to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil
from typing import Any

from league.engine.formats import get_format
from league.engine.formats.base import BracketFormat, DrawInput, Entrant, TableRules
from league.engine.formats.swiss import enough_rounds
from league.engine.formats.tables import table_sizes

MOST_ROUNDS = 12  # where the format itself would go on for longer than people do
GROUP_SIZES = range(3, 8)
SMALL_ENOUGH_TO_MEET_TWICE = 4
FEWEST_QUALIFYING_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class StageOutline:
    """One stage, before anything is drawn."""

    format: str
    settings: dict[str, Any]
    entries: int
    sides_by_round: tuple[int, ...]  # at the largest table, which the others wait for
    tables: int
    sit_outs: int
    matches_each: int

    def sending_on(self, count: int) -> "StageOutline":
        return replace(self, settings={**self.settings, "advance": count})


Variants = Iterator[tuple[StageOutline, ...]]  # each is the stages of one tournament


def round_robin(entries: int) -> Variants:
    yield (_groups(entries, 1),)
    if entries <= SMALL_ENOUGH_TO_MEET_TWICE:
        yield (_groups(entries, 1, cycles=2),)


def groups_into_knockout(entries: int, rules: TableRules) -> Variants:
    """Two or one go on from each group, into a bracket without byes."""
    for count in (2**power for power in range(1, entries.bit_length())):
        if entries // count in GROUP_SIZES:
            for go_on in (2 * count, count):
                finals = _bracket("single_elimination", go_on, rules)
                yield _groups(entries, count).sending_on(go_on), finals


def swiss(entries: int, size: int, rules: TableRules) -> Variants:
    most = min(_rounds_to_meet_all(entries, size), enough_rounds(entries) + 2)
    for rounds in range(1, most + 1):
        yield (_at_tables("swiss", entries, size, rounds, rules),)


def swiss_into_knockout(entries: int, size: int, rules: TableRules) -> Variants:
    """The finals take one, two or four tables, and at most a third of the field."""
    go_on = max(
        tables * size for tables in (1, 2, 4) if tables == 1 or 3 * tables * size <= entries
    )
    finals = _bracket("single_elimination", go_on, rules)
    for (stage,) in swiss(entries, size, rules):
        if len(stage.sides_by_round) >= FEWEST_QUALIFYING_ROUNDS:
            yield stage.sending_on(go_on), finals


def social(entries: int, size: int, rules: TableRules) -> Variants:
    for rounds in range(1, min(_rounds_to_meet_all(entries, size), MOST_ROUNDS) + 1):
        yield (_at_tables("social", entries, size, rounds, rules),)


def manual(entries: int, size: int, rules: TableRules) -> Variants:
    for (stage,) in social(entries, size, rules):
        yield (replace(stage, format="manual", settings={}),)


def rotating_partners(people: int) -> Variants:
    for rounds in range(1, min(_rounds_to_meet_all(people, 2), MOST_ROUNDS) + 1):
        tables, sit_outs = divmod(people, 4)
        sure = _sure_of(people, sit_outs, rounds)
        settings = {"rounds": rounds}
        yield (
            StageOutline(
                "rotating_partners", settings, people, (2,) * rounds, tables, sit_outs, sure
            ),
        )


def knockout(key: str, entries: int, rules: TableRules) -> Variants:
    yield (_bracket(key, entries, rules),)


def _rounds_to_meet_all(entries: int, size: int) -> int:
    if size == 2:
        return entries - 1 + entries % 2
    return ceil((entries - 1) / (size - 1))


def _sure_of(entries: int, sit_outs: int, rounds: int) -> int:
    """Sit-outs go round evenly."""
    return rounds - ceil(sit_outs * rounds / entries)


def _at_tables(key: str, entries: int, size: int, rounds: int, rules: TableRules) -> StageOutline:
    sizes = table_sizes(entries, size, rules.sides)
    sit_outs = entries - sum(sizes)
    return StageOutline(
        format=key,
        settings={"rounds": rounds, "table_size": size},
        entries=entries,
        sides_by_round=(max(sizes),) * rounds,
        tables=len(sizes),
        sit_outs=sit_outs,
        matches_each=_sure_of(entries, sit_outs, rounds),
    )


def _groups(entries: int, count: int, cycles: int = 1) -> StageOutline:
    smallest, larger = divmod(entries, count)
    sizes = [smallest + 1] * larger + [smallest] * (count - larger)
    return StageOutline(
        format="round_robin",
        settings={"groups": count, "cycles": cycles},
        entries=entries,
        sides_by_round=(2,) * _rounds_to_meet_all(sizes[0], 2) * cycles,
        tables=sum(size // 2 for size in sizes),
        sit_outs=sum(size % 2 for size in sizes),
        matches_each=(smallest - 1) * cycles,
    )


def _bracket(key: str, entries: int, rules: TableRules) -> StageOutline:
    """Read from the real bracket. A final that may be replayed counts as two rounds."""
    format = get_format(key)
    assert isinstance(format, BracketFormat)
    field = DrawInput(tuple(Entrant(seed, seed) for seed in range(1, entries + 1)), rules, seed="")
    matches = format.build(format.settings_type(), field)
    rounds = [
        [len(match.sides) for match in together]
        for _number, together in groupby(matches, key=lambda match: match.round)
    ]
    return StageOutline(
        format=key,
        settings={},
        entries=entries,
        sides_by_round=tuple(map(max, rounds)),
        tables=max(map(len, rounds)),
        sit_outs=entries - sum(rounds[0]),
        matches_each=2 if key == "double_elimination" else 1,
    )
