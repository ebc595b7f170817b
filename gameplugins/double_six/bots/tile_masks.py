"""A player's tiles as one integer, so that numpy can play thousands of deals at once.

Tile a-b sets bits 7a+b and 7b+a, so bits 7a to 7a+6 say what can be laid against an `a`.
The top byte holds the pips. Subtracting a tile's code takes out both its bits and its pips.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from gameplugins.double_six.tiles import TILES

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]

PIPS_SHIFT = 56
CLOSED = 7  # an end that nothing fits: it stops a deal in which someone went out


def code(tile: Sequence[int]) -> int:
    a, b = tile
    return 1 << 7 * a + b | 1 << 7 * b + a | a + b << PIPS_SHIFT


def pack(tiles: Iterable[Sequence[int]]) -> int:
    return sum(map(code, tiles))


def mask(tiles: Iterable[Sequence[int]]) -> int:
    """One bit for each tile, to count how many of them a player holds."""
    return sum(1 << 7 * a + b for a, b in tiles)


def against(held: Ints, number: Ints) -> Ints:
    """Seven bits: the other halves of the tiles that show this number."""
    return held >> 7 * number & 127


def _codes() -> Ints:
    table = np.zeros((CLOSED + 1, CLOSED + 1), dtype=np.int64)
    for a, b in TILES:
        table[a, b] = table[b, a] = code((a, b))
    return table


CODES = _codes()

# A slot is a move: 0 to 6 leave that number on the left, and 7 to 13 leave 0 to 6 on the right.
# The moves that a player has are fourteen bits, which index these tables.
PASS = 14
SLOTS = PASS + 1
_IS_SET = np.arange(1 << PASS)[:, None] >> np.arange(PASS) & 1
MOVE_COUNT: Ints = np.maximum(_IS_SET.sum(axis=1), 1)
_NTH_SLOT = np.argsort(-_IS_SET, axis=1, kind="stable").astype(np.int8)
_NTH_SLOT[0] = PASS
del _IS_SET


def first_slot(available: Ints) -> Ints:
    slots: Ints = _NTH_SLOT[available, 0].astype(np.int64)
    return slots


def each_slot(available: Ints) -> Ints:
    """All the slots of the first line, then those of the second..."""
    times = MOVE_COUNT[available]
    nth = np.arange(times.sum()) - np.repeat(np.cumsum(times) - times, times)
    slots: Ints = _NTH_SLOT[np.repeat(available, times), nth].astype(np.int64)
    return slots


def any_slot(available: Ints, luck: Floats) -> Ints:
    """One of the available slots, picked by `luck` from 0 to 1. With none it is `PASS`."""
    nth = (luck * MOVE_COUNT[available]).astype(np.int64)
    slots: Ints = _NTH_SLOT[available, nth].astype(np.int64)
    return slots
