"""Exact odds of six dice, as tables with one column for each set of up to six dice.

There are 924 such sets, of which the last 462 are whole throws.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from gameplugins.kerno.cards import DICE, FACES, Card, pattern, ways_to_show

Table = NDArray[np.float64]
Columns = NDArray[np.intp]
Priced = tuple[tuple[Card, float], ...]

_BY_SIZE = [list(combinations_with_replacement(FACES, size)) for size in range(DICE + 1)]
_SETS = [dice for sets in _BY_SIZE for dice in sets]
COLUMN = {dice: column for column, dice in enumerate(_SETS)}
IMPOSSIBLE = -1000.0


def _column(*dice: int) -> int:
    return COLUMN[tuple(sorted(dice))]


def _span(size: int) -> slice:
    return slice(COLUMN[_BY_SIZE[size][0]], COLUMN[_BY_SIZE[size][-1]] + 1)


@cache
def _with_one_more(size: int) -> Columns:
    return np.array([[_column(*dice, face) for dice in _BY_SIZE[size]] for face in FACES])


@cache
def _with_one_less(size: int) -> Columns:
    sets = _BY_SIZE[size]
    return np.array([[COLUMN[dice[:n] + dice[n + 1 :]] for dice in sets] for n in range(size)])


def on_keeping(worth: Table) -> Table:
    """From the worth of each throw, the worth of keeping each set and throwing the rest."""
    kept = worth.copy()
    for size in reversed(range(DICE)):
        kept[..., _span(size)] = kept.take(_with_one_more(size), axis=-1).sum(axis=-2) / len(FACES)
    return kept


def best_within(worth: Table) -> Table:
    """For each set, the best worth of any part of it."""
    best = worth.copy()
    for size in range(1, DICE + 1):
        smaller = best.take(_with_one_less(size), axis=-1).max(axis=-2)
        best[..., _span(size)] = np.maximum(best[..., _span(size)], smaller)
    return best


def with_rethrows(stopping: Iterable[Table]) -> list[Table]:
    """From the worth of stopping after 0, 1, 2 rethrows, the worth of playing on well."""
    *earlier, last = stopping
    tables = [last]
    for stop in reversed(earlier):
        tables.insert(0, np.maximum(stop, best_within(on_keeping(tables[0]))))
    return tables


@lru_cache(maxsize=128)
def claim_points(cards: Priced, stealable: Priced = ()) -> Table:
    """Row `n`: the most points that each set of dice claims with exactly `n` of these cards."""
    shortest = min((len(pattern(card)) for card, _ in cards), default=DICE)
    table = np.full((DICE // shortest + 1, len(_SETS)), IMPOSSIBLE)
    table[0] = 0
    for card, points in cards:
        before = table[:-1] + points
        showing, rest = _showing(card)
        for count, fewer in enumerate(before, 1):
            np.maximum.at(table[count], showing, fewer[rest])
    for card, points in stealable:
        np.maximum.at(table[1], _showing(card)[0], points)
    table.flags.writeable = False
    return table


@lru_cache(maxsize=1024)
def _showing(card: Card) -> tuple[Columns, Columns]:
    """The sets that show this card, and what is left of each once it has its dice."""
    rests = _SETS[: _span(DICE - len(pattern(card))).stop]
    ways = ways_to_show(card)
    showing = [_column(*needed, *rest) for needed in ways for rest in rests]
    return np.array(showing), np.tile(np.arange(len(rests)), len(ways))
