"""Keeps a small field's later rounds possible without a repeated partner or a second bye.

Players are numbered from 0, and a set of them is a whole number with one bit for each.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from league.engine.formats.base import DrawInput, Pair
from league.engine.formats.tables import TWO_PAIRS, byes_had, pair, partnerships

LARGEST_SEARCHED = 32  # a larger field can't run into trouble before its seventeenth round
MOST_EFFORT = 600_000  # so that a draw never keeps the room waiting


class _GaveUp(Exception):
    """The search has used its share of the effort."""


class _Position(NamedTuple):
    free: tuple[int, ...]  # for each player, those who have yet to be their partner
    byes: tuple[int, ...]

    def after(self, pairs: Sequence[Pair]) -> "_Position":
        free, byes = list(self.free), [had + 1 for had in self.byes]
        for one, other in pairs:
            free[one] &= ~(1 << other)
            free[other] &= ~(1 << one)
            byes[one] -= 1
            byes[other] -= 1
        return _Position(tuple(free), tuple(byes))


class UnusedPartners:
    """`queue` has those who are present in this round, from the first to sit out to the last."""

    def __init__(self, field: DrawInput, queue: Sequence[int], chance: random.Random) -> None:
        active = sorted(each.id for each in field.entrants if each.active)
        self._field = field
        self._players = chance.sample(active, len(active))
        self._number = {entry: index for index, entry in enumerate(self._players)}
        self._queue = [self._number[entry] for entry in queue]
        self._dead_ends: set[tuple[_Position, int, bool]] = set()
        self._effort, self._reserve = MOST_EFFORT, 0

    def farsighted(self, drawn: list[Pair], rounds_after: int) -> list[Pair]:
        """`drawn`, unless other pairs leave more of the rounds without a repeated partner.

        Pairs to be kept apart give way first, and then the turn to sit out.
        """
        if not drawn or len(self._players) > LARGEST_SEARCHED or self._is_roomy(rounds_after):
            return drawn
        numbered = [(self._number[one], self._number[other]) for one, other in drawn]
        strict, lenient = self._position(self._field.apart), self._position(frozenset())
        attempts = dict.fromkeys([(strict, True), (lenient, True), (lenient, False)])
        for rounds in range(rounds_after, -1, -1):
            for position, in_turn in attempts:
                self._reserve = self._effort // 2 if rounds else -MOST_EFFORT
                with suppress(_GaveUp):
                    if found := self._first_round(position, numbered, rounds, in_turn):
                        return [pair(self._players[a], self._players[b]) for a, b in found]
        return drawn

    def _is_roomy(self, rounds_after: int) -> bool:
        """Any players can be paired off while each is free to join half of them (Dirac)."""
        playing = len(self._queue) - len(self._queue) % TWO_PAIRS
        fewest = min(each.bit_count() for each in self._position(self._field.apart).free)
        return fewest - (len(self._players) - playing) - rounds_after >= len(self._players) / 2

    def _position(self, barred: frozenset[Pair]) -> _Position:
        used, had = {*partnerships(self._field), *barred}, byes_had(self._field)
        free = [
            sum(
                1 << n for o, n in self._number.items() if o != entry and pair(entry, o) not in used
            )
            for entry in self._players
        ]
        return _Position(tuple(free), tuple(had[entry] for entry in self._players))

    def _first_round(
        self, position: _Position, drawn: list[Pair], rounds_after: int, in_turn: bool
    ) -> list[Pair] | None:
        unused = sum(each.bit_count() for each in position.free)
        if unused < 2 * len(drawn) + rounds_after * (len(self._players) // TWO_PAIRS * TWO_PAIRS):
            return None
        is_fresh = all(position.free[one] >> other & 1 for one, other in drawn)
        if is_fresh and self._lasts(position.after(drawn), rounds_after, in_turn):
            return drawn
        for pairs in self._rounds(position, self._queue, in_turn):
            if self._lasts(position.after(pairs), rounds_after, in_turn):
                return pairs
        return None

    def _lasts(self, position: _Position, rounds: int, in_turn: bool) -> bool:
        if not rounds:
            return True
        key = (position, rounds, in_turn)
        if key in self._dead_ends or not _adds_up(position, rounds, in_turn):
            return False
        free, byes = position
        queue = sorted(range(len(free)), key=lambda each: (byes[each], free[each].bit_count()))
        for pairs in self._rounds(position, queue, in_turn):
            if self._lasts(position.after(pairs), rounds - 1, in_turn):
                return True
        self._dead_ends.add(key)
        return False

    def _rounds(
        self, position: _Position, queue: Sequence[int], in_turn: bool
    ) -> Iterator[list[Pair]]:
        """Every round of new partners, beginning with those in which the front sits out."""
        count, everyone = len(queue) % TWO_PAIRS, sum(1 << each for each in queue)
        due = sum(position.byes[each] for each in queue[:count])
        choices = [
            (sum(position.byes[each] for each in resting), resting)
            for resting in combinations(queue, count)
        ]
        self._spend(len(choices) // TWO_PAIRS + len(queue))
        for byes, resting in sorted(choices, key=lambda choice: choice[0]):
            if in_turn and byes > due:
                return
            yield from self._pairings(position.free, everyone - sum(1 << n for n in resting))

    def _pairings(self, free: Sequence[int], waiting: int) -> Iterator[list[Pair]]:
        if not waiting:
            yield []
            return
        self._spend(waiting.bit_count())
        one = min(_members(waiting), key=lambda each: (free[each] & waiting).bit_count())
        for other in _members(free[one] & waiting):
            for rest in self._pairings(free, waiting & ~(1 << one | 1 << other)):
                yield [(one, other), *rest]

    def _spend(self, effort: int) -> None:
        self._effort -= effort
        if self._effort < self._reserve:
            raise _GaveUp


def _adds_up(position: _Position, rounds: int, in_turn: bool) -> bool:
    """Whether there are byes enough for all who have fewer partners left than rounds."""
    free, byes = position
    to_give = rounds * (len(free) % TWO_PAIRS)
    needed = [max(0, rounds - each.bit_count()) for each in free]
    if sum(needed) > to_give:
        return False
    # In turn, nobody gets a bye that puts them two ahead of someone who could have had it.
    most = max((had + more for had, more in zip(byes, needed, strict=True) if more), default=0)
    return not in_turn or sum(min(rounds, max(0, most - 1 - had)) for had in byes) <= to_give


def _members(players: int) -> Iterator[int]:
    while players:
        lowest = players & -players
        yield lowest.bit_length() - 1
        players ^= lowest
