"""How many tables a field fills, who sits out, and the cheapest way to pair off the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any

import pydantic
import rustworkx

from gameplugins.contract import N_, InvalidInput, _
from league.engine.formats.base import DrawInput, Entrant, Pair, Table, TableRules, smallest_table
from league.engine.settings import MAX_ENTRIES
from league.engine.standings_settings import MAX_SIDES

TWO_PAIRS = 4  # the players at a table with drawn partners


def table_sizes(people: int, wanted: int, allowed: range) -> tuple[int, ...]:
    """Largest first, using smaller tables before anyone sits out: 14 at four are 4, 4, 3, 3."""
    full = (wanted,) * (people // wanted)
    smallest = min((size for size in allowed if size >= 2), default=wanted)
    count = len(full) + 1
    if people == sum(full) or people < count * smallest:
        return full
    steps, longer = divmod((people - count * smallest) // allowed.step, count)
    spread = tuple(smallest + (steps + (index < longer)) * allowed.step for index in range(count))
    return spread if sum(spread) > sum(full) else full


def present(field: DrawInput) -> list[Entrant]:
    """Those who can be seated this round, in the order of the standings."""
    return [each for each in field.entrants if each.active and each.id not in field.excused]


def teams_to_part(field: DrawInput) -> dict[int, str]:
    """Each entry's team. One that everybody is in is no reason to keep anyone apart."""
    entrants = present(field)
    if len({each.team for each in entrants}) < 2:
        return {}
    return {each.id: each.team for each in entrants if each.team}


def byes_had(field: DrawInput) -> Counter[int]:
    return Counter(entry for past in field.history for entry in past.byes)


def turn_to_sit_out(field: DrawInput) -> dict[int, tuple[bool, int, int]]:
    """The lowest goes first: whoever has played at all, had fewest byes, and missed least."""
    had = byes_had(field)
    seated = Counter(
        entry for past in field.history for table in past.tables for side in table for entry in side
    )
    return {
        each.id: (not seated[each.id], had[each.id], -seated[each.id]) for each in field.entrants
    }


def bye_queue(field: DrawInput) -> list[int]:
    """Those present, from the first to sit out to the last."""
    turn = turn_to_sit_out(field)
    lowest_first = [each.id for each in reversed(present(field))]
    return sorted(lowest_first, key=lambda entry: (turn[entry], field.memory.byes.get(entry, 0)))


def choose_byes(field: DrawInput, count: int) -> tuple[int, ...]:
    """By turn in this stage, then fewest byes in the season, then the lowest ranked."""
    return tuple(bye_queue(field)[:count])


def pair(one: int, other: int) -> Pair:
    return (one, other) if one < other else (other, one)


def opponents_at(table: Table) -> Iterator[Pair]:
    for side, other_side in combinations(table, 2):
        yield from (pair(one, other) for one in side for other in other_side)


def partners_at(table: Table) -> Iterator[Pair]:
    for side in table:
        yield from combinations(sorted(side), 2)


def meetings(field: DrawInput) -> Counter[Pair]:
    """How often each pair have been opponents in this stage."""
    return Counter(
        each for past in field.history for table in past.tables for each in opponents_at(table)
    )


def partnerships(field: DrawInput) -> Counter[Pair]:
    """How often each pair have been drawn as partners in this stage."""
    return Counter(
        each for past in field.history for table in past.tables for each in partners_at(table)
    )


def table_of(entries: Iterable[int]) -> Table:
    """A table at which each entry is a side of its own."""
    return tuple((entry,) for entry in entries)


def table_size_field() -> Any:
    return pydantic.Field(
        None,
        ge=2,
        le=MAX_SIDES,
        title=N_("Sides at a table"),
        description=N_("Leave empty for the smallest table that the game allows."),
    )


def check_table_size(size: int, rules: TableRules, setting: str = "table_size") -> None:
    if size not in rules.sides:
        raise InvalidInput(
            _("This game can't be played by %(size)s sides at a table. It allows: %(allowed)s.")
            % {"size": size, "allowed": ", ".join(map(str, rules.sides))},
            setting,
        )


def check_entries(entries: int | None, rules: TableRules, advance: int | None) -> None:
    """Refuses a field that fills no table, passes the limit, or is fewer than are to go on."""
    if entries is None:
        return
    least = smallest_table(rules)
    if entries < least:
        raise InvalidInput(
            _("This stage needs at least %(least)s entries, and has %(entries)s.")
            % {"least": least, "entries": entries}
        )
    if entries > MAX_ENTRIES:
        raise InvalidInput(_("A stage takes at most %(most)s entries.") % {"most": MAX_ENTRIES})
    if advance is not None and advance > entries:
        raise InvalidInput(
            _("%(advance)s entries can't go on from a stage that has only %(entries)s.")
            % {"advance": advance, "entries": entries},
            "advance",
        )


def check_drawn_partners(rules: TableRules, entries: int | None, *setting: str) -> None:
    if rules.seats_per_side != 2 or 2 not in rules.sides:
        message = _("Changing partners needs a game that is played two against two.")
        raise InvalidInput(message, *setting)
    if entries is not None and entries < TWO_PAIRS:
        raise InvalidInput(_("Changing partners needs at least four players."))


def cheapest_matching(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """As many pairs as possible from the vertices 0 to `size` - 1, at the least total cost."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    graph.add_edges_from([(one, other, ceiling - cost) for (one, other), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(each), max(each)) for each in found)
