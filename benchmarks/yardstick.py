"""A plain, strong domino player to measure `hard` against. It is fixed: never tune it.

At each choice it deals guesses that fit what it has seen and the passes, solves each with open
tiles for the difference in pips, and lays the tile with the best total. It plays two sides, in
hands that end when someone goes out, and needs a C compiler named `cc`.
"""

import ctypes
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from gameplugins.contract import Move, Rng, View
from gameplugins.double_six.bots import ends_after
from gameplugins.double_six.tiles import TILES

# By the number of seats: the guesses, and the most tiles in hand that are solved exactly.
EFFORT = {2: (100, len(TILES)), 4: (30, 16)}
BIT = {halves: 1 << n for n, tile in enumerate(TILES) for halves in (tile, tile[::-1])}


class Yardstick:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        if len(legal_moves) == 1:
            return legal_moves[0]
        count, exact_from = EFFORT[view["seats"]]
        deals = guesses(view, count, np.random.default_rng(rng.below(2**32)))
        return max(legal_moves, key=lambda move: total_lead(view, move, deals, exact_from))


def total_lead(view: View, move: Move, deals: np.ndarray, exact_from: int) -> int:
    seat, after = view["seat"], deals.astype(np.uint32, order="C")
    after[:, seat] -= bits([move["tile"]])
    ends = ends_after(view, move)
    total = solver().total(after.ctypes, len(after), view["seats"], seat, *ends, exact_from)
    return -total if seat % 2 else total


def guesses(view: View, count: int, random: np.random.Generator) -> np.ndarray:
    """A row for each guess and a column for each seat. Every deal that fits is as likely."""
    seats = range(view["seats"])
    known = [view["tiles"] if seat == view["seat"] else view["shown"][seat] for seat in seats]
    seen = bits(view["chain"]) + sum(map(bits, known))
    unseen = [tile for tile in TILES if not BIT[tile] & seen]
    room = (*(view["counts"][seat] - len(known[seat]) for seat in seats), view["stock"])
    takers = [
        [pile for pile, lacks in enumerate([*view["lacks"], []]) if not set(tile) & set(lacks)]
        for tile in unseen
    ]

    def less(room: tuple[int, ...], pile: int) -> tuple[int, ...]:
        return (*room[:pile], room[pile] - 1, *room[pile + 1 :])

    @cache
    def ways(dealt: int, room: tuple[int, ...]) -> list[int]:
        """In how many ways the deal can be finished, for each taker of the next tile."""
        if dealt == len(unseen):
            return [1]
        return [room[pile] and sum(ways(dealt + 1, less(room, pile))) for pile in takers[dealt]]

    def deal(ticket: int) -> list[int]:
        piles, left = [*map(bits, known), 0], room
        for dealt, tile in enumerate(unseen):
            for pile, share in zip(takers[dealt], ways(dealt, left), strict=True):
                if ticket < share:
                    piles[pile] += BIT[tile]
                    left = less(left, pile)
                    break
                ticket -= share
        return piles[:-1]

    return np.array([deal(int(n)) for n in random.integers(sum(ways(0, room)), size=count)])


def bits(tiles: Sequence[Sequence[int]]) -> int:
    return sum(BIT[low, high] for low, high in tiles)


@cache
def solver() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder, "yardstick.so"), Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, source], check=True)
        return ctypes.CDLL(str(library))
