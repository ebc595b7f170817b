"""Whether a small Swiss can still play its remaining rounds without a rematch.

A set of pairs is a whole number with one bit for each pair, and a round is such a set.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, reduce
from itertools import combinations
from operator import or_

from league.engine.formats.base import DrawInput, Pair
from league.engine.formats.tables import byes_had, meetings, pair

LARGEST_SEARCHED = 12  # 10,395 ways to draw a round; fourteen entries have 135,135
MOST_EFFORT = 3_000_000  # only a field that comings and goings have made lopsided needs so much


def perfect_matchings(size: int, edges: Iterable[Pair]) -> list[list[Pair]]:
    """Every way to pair off the vertices 0 to `size` - 1."""
    allowed = set(edges)

    @cache
    def among(waiting: tuple[int, ...]) -> list[list[Pair]]:
        if not waiting:
            return [[]]
        return [
            [first, *rest]
            for index in range(1, len(waiting))
            if (first := (waiting[0], waiting[index])) in allowed
            for rest in among(waiting[1:index] + waiting[index + 1 :])
        ]

    return among(tuple(range(size)))


class UnmetPairs:
    """The pairs who have yet to meet. In an odd field the bye, None, is one more to be met."""

    def __init__(self, field: DrawInput) -> None:
        active = [each.id for each in field.entrants if each.active]
        met, had = meetings(field), byes_had(field)
        self._size = len(active) + len(active) % 2
        self._vertex: dict[int | None, int] = {entry: at for at, entry in enumerate(active)}
        self._vertex[None] = len(active)
        unmet = [
            (one, other)
            for one, other in combinations(range(len(active)), 2)
            if not met[pair(active[one], active[other])]
        ]
        if len(active) % 2:
            fewest = min(had[entry] for entry in active)
            unmet += [(at, len(active)) for at, entry in enumerate(active) if had[entry] == fewest]
        self._bit = {each: 1 << index for index, each in enumerate(unmet)}
        self._pairs_of = [
            sum(bit for each, bit in self._bit.items() if vertex in each)
            for vertex in range(self._size)
        ]
        self._dead_ends: set[tuple[int, int]] = set()
        self._effort = MOST_EFFORT
        self.most_rounds = min((each.bit_count() for each in self._pairs_of), default=0)

    def allows(self, rounds: int, *, after: Iterable[tuple[int, int | None]]) -> bool:
        drawn = (pair(self._vertex[one], self._vertex[other]) for one, other in after)
        used = sum(self._bit.get(each, 0) for each in drawn)
        if any((pairs & ~used).bit_count() < rounds for pairs in self._pairs_of):
            return False
        return self._packs([each for each in self._rounds if not each & used], rounds)

    @cached_property
    def _rounds(self) -> list[int]:
        draws = perfect_matchings(self._size, self._bit)
        return [sum(map(self._bit.__getitem__, draw)) for draw in draws]

    def _packs(self, rounds: Sequence[int], wanted: int) -> bool:
        """Whether `wanted` of these rounds share no pair."""
        if wanted <= 1 or len(rounds) < wanted:
            return len(rounds) >= wanted
        usable = reduce(or_, rounds)
        if (usable, wanted) in self._dead_ends or not self._adds_up(usable, wanted):
            return False
        self._effort -= len(rounds) + self._size**2
        if self._effort < 0:
            return True  # the benefit of the doubt, so that a draw never keeps the room waiting
        tightest = min((pairs & usable for pairs in self._pairs_of), key=int.bit_count)
        # Either some round has this pair, or none does.
        chosen = tightest & -tightest
        without = [each for each in rounds if not each & chosen]
        found = any(
            self._packs([each for each in without if not each & taken], wanted - 1)
            for taken in rounds
            if taken & chosen
        ) or self._packs(without, wanted)
        if not found:
            self._dead_ends.add((usable, wanted))
        return found

    def _adds_up(self, usable: int, wanted: int) -> bool:
        """Everyone has enough opponents left, and nobody is needed by too many."""
        left = [pairs & usable for pairs in self._pairs_of]
        needed = reduce(or_, (pairs for pairs in left if pairs.bit_count() == wanted), 0)
        return all((pairs & needed).bit_count() <= wanted <= pairs.bit_count() for pairs in left)
