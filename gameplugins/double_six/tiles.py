"""The double-six set."""

from collections.abc import Sequence

Tile = tuple[int, int]
"""Low half first in a hand; left half first in the chain."""

Halves = Sequence[int]
"""A tile, also as the list that JSON makes of it."""
Ends = tuple[int, int]
"""The open numbers, left and right."""

MOST_SEATS = 4
NUMBERS = range(7)
TILES: tuple[Tile, ...] = tuple((low, high) for low in NUMBERS for high in NUMBERS[low:])
DOUBLE_SIX = TILES[-1]
ALL_PIPS = sum(map(sum, TILES))


def pips(tiles: tuple[Tile, ...]) -> int:
    return sum(map(sum, tiles))


def most_pips(count: int) -> int:
    """What the heaviest `count` tiles hold together."""
    return sum(sorted(map(sum, TILES), reverse=True)[:count])


def fitting(tiles: tuple[Tile, ...], ends: Ends | None) -> list[Tile]:
    if ends is None:
        return list(tiles)
    return [tile for tile in tiles if tile[0] in ends or tile[1] in ends]


def label(tile: Halves) -> str:
    return f"{tile[0]}-{tile[1]}"
