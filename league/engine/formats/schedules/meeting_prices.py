"""What it costs to seat two players together, given how often they have met.

Each meeting makes the next dearer, so the cheapest schedule spreads its repeats evenly.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from league.engine.formats.schedules.schedule_input import PairCounts, Round, ScheduleInput

Ints = NDArray[np.int64]

OPPONENTS, PARTNERS = 0, 1
# RISE[a][b]: how much dearer it gets to meet as `a` after meeting as `b` this evening.
RISE = np.array([[4_000, 1_000], [1_000, 100_000]], dtype=np.int64)
# A meeting earlier in the season weighs so little that it only settles what tonight leaves free.
SEASON_RISE = np.array([[2, 1], [1, 6]], dtype=np.int64)
MOST_REMEMBERED = 100
KEPT_APART = 10**9


def relation(seat: int, other: int, *, partnered: bool) -> int:
    return PARTNERS if partnered and seat // 2 == other // 2 else OPPONENTS


def meetings(rounds: Iterable[Round], *, partnered: bool) -> Ints:
    """A row of (relation, player, player) for every two who share a table."""
    by_size = defaultdict(list)
    for tables in rounds:
        for seats in tables:
            by_size[len(seats)].append(seats)
    parts = [np.empty((0, 3), dtype=np.int64)]
    for size, alike in by_size.items():
        players = np.array(alike, dtype=np.int64)
        for seat, other in combinations(range(size), 2):
            kinds = np.full(len(alike), relation(seat, other, partnered=partnered))
            parts.append(np.column_stack([kinds, players[:, seat], players[:, other]]))
    return np.concatenate(parts)


class MeetingPrices:
    """The prices before the next round, held as a list so that a large field stays small."""

    def __init__(self, evening: ScheduleInput) -> None:
        tonight = meetings(evening.played, partnered=evening.partnered)
        opponents, partners = _rows(evening.season_opponents), _rows(evening.season_partners)
        apart = _rows(tuple((*pair, 1) for pair in evening.apart))
        self._pairs = np.concatenate(
            [tonight[:, 1:], opponents[:, :2], partners[:, :2], apart[:, :2]]
        )
        self._amounts = np.concatenate(
            [
                RISE[tonight[:, 0]],
                opponents[:, 2:].clip(0, MOST_REMEMBERED) * SEASON_RISE[OPPONENTS],
                partners[:, 2:].clip(0, MOST_REMEMBERED) * SEASON_RISE[PARTNERS],
                np.full((len(apart), 2), KEPT_APART),
            ]
        )

    def among(self, players: Sequence[int]) -> Ints:
        """`[relation, i, j]` for these players by position. One more position is an empty seat."""
        ids = np.array(players, dtype=np.int64)
        order = np.argsort(ids)
        rows = np.flatnonzero(np.isin(self._pairs[:, 0], ids))
        rows = rows[np.isin(self._pairs[rows, 1], ids)]
        first, second = order[np.searchsorted(ids, self._pairs[rows], sorter=order)].T
        prices = np.zeros((2, len(ids) + 1, len(ids) + 1), dtype=np.int64)
        for kind in (OPPONENTS, PARTNERS):
            np.add.at(prices[kind], (first, second), self._amounts[rows, kind])
        return prices + prices.transpose(0, 2, 1)


def _rows(counts: PairCounts) -> Ints:
    return np.array(counts, dtype=np.int64).reshape(-1, 3)
