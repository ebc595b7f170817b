"""A Swiss round at tables of three to eight: seated down the standings, then improved by swaps."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice

from league.engine.formats.base import Draw, DrawInput, Table
from league.engine.formats.seeding import snake
from league.engine.formats.swiss_costs import SwissCosts, score_groups
from league.engine.formats.tables import choose_byes, present, table_of, table_sizes

NEAR = 3  # tables on either side with which any swap is tried
FAR = 40  # the same, for an entry who would otherwise meet someone again
MOST_EFFORT = 600_000  # seats weighed in the search for a draw without rematches
MOVERS = 4  # clashing entries tried at each step of that search
TABU_STEPS = 5  # an entry that has moved stays put for fewer steps than this

Swap = tuple[int, int, int]  # the change in cost, and the two entries


def draw_tables(field: DrawInput, size: int, *, neighbours: bool = False) -> Draw:
    entrants = present(field)
    sizes = table_sizes(len(entrants), size, field.rules.sides)
    byes = choose_byes(field, len(entrants) - sum(sizes))
    playing = [each for each in entrants if each.id not in byes]
    ranked = [entry for group in score_groups(playing) for entry in group]
    rank = {entry: index for index, entry in enumerate(ranked)}
    costs = SwissCosts(field, playing, len(playing) * size // 2, 0, rank if neighbours else None)
    seat = _filled if field.history or neighbours else _dealt
    seating = SwissTables(seat(ranked, sizes), costs)
    seating.improve()
    if seating.clashing():
        seating.search(random.Random(f"{field.seed}:{len(field.history)}"))
        seating.improve()
    tables = [sorted(table, key=rank.__getitem__) for table in seating.tables]
    tables.sort(key=lambda table: rank[table[0]])
    return Draw(_in_turn(tables, field), byes)


def _filled(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    waiting = iter(ranked)
    return [list(islice(waiting, size)) for size in sizes]


def _dealt(ranked: Sequence[int], sizes: Sequence[int]) -> list[list[int]]:
    """The first round keeps the top seeds apart."""
    tables: list[list[int]] = [[] for _ in sizes]
    for entry, table in zip(ranked, snake(sizes), strict=True):
        tables[table].append(entry)
    return tables


def _in_turn(tables: Sequence[Sequence[int]], field: DrawInput) -> tuple[Table, ...]:
    """Whoever has started least often sits first; after that, whoever has had the latest seats."""
    started: Counter[int] = Counter()
    earliness: Counter[int] = Counter()
    for past in field.history:
        for table in past.tables:
            started.update(table[0])
            for seat, side in enumerate(table):
                earliness[side[0]] += len(table) - 1 - 2 * seat
    return tuple(
        table_of(sorted(table, key=lambda entry: (started[entry], earliness[entry])))
        for table in tables
    )


class SwissTables:
    """Tables that keep their sizes while entries change places."""

    def __init__(self, tables: list[list[int]], costs: SwissCosts) -> None:
        self.tables = tables
        self._home = {entry: index for index, table in enumerate(tables) for entry in table}
        self._cost = cache(costs.between)
        self._clash = costs.clash
        self._burden = {entry: self._at(entry, home, entry) for entry, home in self._home.items()}

    def clashing(self) -> list[int]:
        """Those who sit with someone they have met, or from whom they are to be kept apart."""
        return [entry for entry, burden in self._burden.items() if burden >= self._clash]

    def improve(self) -> None:
        """Swaps until no swap helps, looking again only at the tables that change."""
        unsettled = set(range(len(self.tables)))
        while unsettled:
            index = min(unsettled)
            unsettled.remove(index)
            for entry in tuple(self.tables[index]):
                if (other := self._best_swap(entry)) is not None:
                    unsettled |= {index, self._home[other]}
                    self._swap(entry, other)

    def search(self, chance: random.Random) -> None:
        """Tabu search: takes the best swap for a clashing entry even when it makes things worse."""
        excess = 0  # over the best seating so far
        best = [list(table) for table in self.tables]
        rests_until: Counter[int] = Counter()
        effort = min(MOST_EFFORT, len(self._home) ** 3 * len(best[0]) * 2)
        for step in count(1):
            swaps = self._swaps_out_of_a_clash(chance)
            effort -= len(swaps) * len(best[0]) + len(self._home)
            if not swaps or effort < 0:
                break
            allowed = [
                (change, one, other)
                for change, one, other in swaps
                if excess + change < 0 or max(rests_until[one], rests_until[other]) < step
            ]
            change, one, other = min(allowed or swaps, key=lambda swap: self._merit(swap, chance))
            self._swap(one, other)
            rests_until[one] = step + int(chance.random() * TABU_STEPS)
            excess += change
            if excess < 0:
                excess, best = 0, [list(table) for table in self.tables]
        self.tables = best
        for index in range(len(best)):
            self._refresh(index)

    def _swaps_out_of_a_clash(self, chance: random.Random) -> list[Swap]:
        movers = sorted(self.clashing(), key=lambda _: chance.random())[:MOVERS]
        return [
            (self._change(entry, other), entry, other)
            for entry in movers
            for other in self._around(entry, FAR)
        ]

    def _merit(self, swap: Swap, chance: random.Random) -> tuple[int, float]:
        """Clashes count; among equals chance decides, with a lean to the nearer table."""
        change, one, other = swap
        distance = abs(self._home[one] - self._home[other])
        return round(change / self._clash), chance.random() * distance

    def _best_swap(self, entry: int) -> int | None:
        if not self._burden[entry]:
            return None
        for reach in (NEAR, FAR):
            swaps = ((self._change(entry, other), other) for other in self._around(entry, reach))
            change, other = min(swaps, key=lambda swap: swap[0], default=(0, entry))
            if change < 0:
                return other
            if self._burden[entry] < self._clash:
                break
        return None

    def _around(self, entry: int, reach: int) -> Iterator[int]:
        """Entries at other tables, nearest first."""
        home = self._home[entry]
        for distance in range(1, min(reach + 1, len(self.tables))):
            for index in (home + distance, home - distance):
                if 0 <= index < len(self.tables):
                    yield from self.tables[index]

    def _at(self, entry: int, index: int, instead_of: int) -> int:
        return sum([self._cost(entry, each) for each in self.tables[index] if each != instead_of])

    def _change(self, one: int, other: int) -> int:
        after = self._at(one, self._home[other], other) + self._at(other, self._home[one], one)
        return after - self._burden[one] - self._burden[other]

    def _swap(self, one: int, other: int) -> None:
        here, there = self._home[one], self._home[other]
        self.tables[here][self.tables[here].index(one)] = other
        self.tables[there][self.tables[there].index(other)] = one
        self._refresh(here)
        self._refresh(there)

    def _refresh(self, index: int) -> None:
        for entry in self.tables[index]:
            self._home[entry] = index
            self._burden[entry] = self._at(entry, index, entry)
