"""What a round-robin group has left to play.

Nothing is stored between rounds: the fixtures that are owed follow from who has met. They keep
their place in the Berger tables until a late entry, an absence or a swap upsets those.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from math import ceil

from league.engine.formats.base import DrawInput, Entrant, Pair
from league.engine.formats.tables import cheapest_matching, pair

Fixture = tuple[int, int]  # in seating order

LARGEST_REPACKED = 64  # a larger group makes up what it missed in rounds of their own
REPACKING_EFFORT = 400  # attempts times members


@dataclass(frozen=True, slots=True)
class RemainingRounds:
    rounds: int  # still to be drawn, with the next
    fixtures: Sequence[Fixture] = ()  # of the next round
    byes: Sequence[int] = ()


def berger_round(size: int, index: int) -> Iterator[Fixture]:
    """A round for an even number of places, all counted from 0. Every other cycle is reversed."""
    last = size - 1
    cycle, turn = divmod(index, last)
    pivot = turn * size // 2 % last
    for board in range(size // 2):
        fixture = ((pivot + board) % last, (pivot - board) % last)
        if board == 0:
            fixture = (last, pivot) if turn % 2 else (pivot, last)
        yield fixture[::-1] if cycle % 2 else fixture


class RemainingMatches:
    def __init__(self, field: DrawInput, met: Counter[Pair], cycles: int, *, voids: bool) -> None:
        self.met = met
        self.cycles = cycles
        self.played = len(field.history)
        self.excused = field.excused
        self.gone = {each.id for each in field.entrants if not each.active}
        self.left_out = self.gone if voids else set()
        self.bye_rounds: dict[int, list[int]] = {each.id: [] for each in field.entrants}
        self.first_round: dict[int, int] = {}
        self.sat_first: Counter[Fixture] = Counter()
        for number, past in enumerate(field.history):
            self.sat_first.update((table[0][0], table[-1][0]) for table in past.tables)
            for entry in set(past.byes) - past.awarded:
                self.bye_rounds.setdefault(entry, []).append(number)
            for entry in chain(past.byes, *chain(*past.tables)):
                self.first_round.setdefault(entry, number)

    def remaining_rounds(self, group: Sequence[Entrant]) -> RemainingRounds:
        """`group` is in seed order."""
        members = [each.id for each in group]
        scheduled = self.cycles * (len(members) + len(members) % 2 - 1)
        unfinished = [index for index in range(scheduled) if any(self._owed_in(members, index))]
        if not unfinished:
            return RemainingRounds(0)
        by_berger = self._by_berger(members, unfinished)
        on_schedule = self.played + by_berger.rounds <= scheduled
        if on_schedule or len(members) > LARGEST_REPACKED:
            return by_berger
        return min(self._repacked(members), by_berger, key=lambda each: each.rounds)

    def _owed_in(self, members: Sequence[int], index: int) -> Iterator[Fixture]:
        size = len(members) + len(members) % 2
        cycle = index // (size - 1)
        for places in berger_round(size, index):
            if len(members) not in places:
                fixture = (members[places[0]], members[places[1]])
                if self.met[pair(*fixture)] <= cycle and self.left_out.isdisjoint(fixture):
                    yield fixture

    def _by_berger(self, members: Sequence[int], unfinished: Sequence[int]) -> RemainingRounds:
        for index in unfinished:
            owed = list(self._owed_in(members, index))
            if playable := [each for each in owed if self.excused.isdisjoint(each)]:
                free = []
                if len(members) % 2:
                    free = [members[min(next(berger_round(len(members) + 1, index)))]]
                postponed = len(playable) < len(owed)
                return RemainingRounds(
                    len(unfinished) + postponed, playable, self._byes(members, free)
                )
        return RemainingRounds(len(unfinished) + 1)

    def _repacked(self, members: Sequence[int]) -> RemainingRounds:
        playing = [entry for entry in members if entry not in self.left_out]
        owed = Counter(
            {
                (one, other): self.cycles - self.met[pair(playing[one], playing[other])]
                for one, other in combinations(range(len(playing)), 2)
            }
        )
        away = {index for index, entry in enumerate(playing) if entry in self.excused}
        rounds = _pack(len(playing), +owed, away)
        fixtures = [self._seated(playing[one], playing[other]) for one, other in rounds[0]]
        seated = set(chain(*fixtures))
        free = [entry for entry in playing if entry not in seated]
        return RemainingRounds(len(rounds), fixtures, self._byes(members, free))

    def _seated(self, higher: int, lower: int) -> Fixture:
        """Turn about; at a first meeting, half of the higher seeds sit first."""
        lead = self.sat_first[higher, lower] - self.sat_first[lower, higher]
        return (
            (lower, higher) if lead > 0 or (not lead and (higher + lower) % 2) else (higher, lower)
        )

    def _byes(self, members: Sequence[int], free: Sequence[int]) -> list[int]:
        """A bye may earn points, so a free round is one only as often as it is for the others."""
        due = self.cycles if len(members) % 2 else self._byes_before_late_entry(members)
        return [
            entry
            for entry in free
            if len(self.bye_rounds[entry]) < due
            and entry not in self.gone
            and entry not in self.excused
        ]

    def _byes_before_late_entry(self, members: Sequence[int]) -> int:
        joined = self.first_round.get(members[-1], self.played)
        return max(sum(number < joined for number in self.bye_rounds[entry]) for entry in members)


def _pack(size: int, owed: Counter[Pair], away: set[int]) -> list[list[Pair]]:
    """The owed fixtures in as few rounds as a few attempts find. `away` miss the first."""
    load = _load(owed)
    busiest = max(count + (member in away) for member, count in load.items())
    fewest = max(busiest, ceil(owed.total() / (size // 2)))
    best = _attempt(size, owed, away, 0)
    for seed in range(1, REPACKING_EFFORT // size):
        if len(best) <= fewest:
            break
        best = min(best, _attempt(size, owed, away, seed), key=len)
    return best


def _attempt(size: int, owed: Counter[Pair], away: set[int], seed: int) -> list[list[Pair]]:
    """Seats first those with most left to play.

    A round depends only on the seed and on what is owed, so that after it has been played the
    same attempt finds the same remainder, and the stage never grows by itself.
    """
    chance = random.Random(seed)
    luck = {each: int(chance.random() * 100) for each in combinations(range(size), 2)}
    rounds = []
    while owed:
        load = _load(owed)
        costs = {
            (one, other): luck[one, other] - 100 * size * (times + size * (load[one] + load[other]))
            for (one, other), times in owed.items()
            if one not in away and other not in away
        }
        rounds.append(cheapest_matching(size, costs))
        owed, away = owed - Counter(rounds[-1]), set()
    return rounds


def _load(owed: Counter[Pair]) -> Counter[int]:
    return Counter(chain.from_iterable(owed.elements()))
