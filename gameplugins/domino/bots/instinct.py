"""How good each move looks without thinking ahead, by a small network that taught itself.

`python -m scripts.train_domino` writes its weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gameplugins.contract import Move, View
from gameplugins.domino.bots.features import Candidates, features
from gameplugins.domino.bots.lines import LinesOfPlay, as_laid
from gameplugins.double_six.bots.tile_masks import (
    MOVE_COUNT,
    Bytes,
    Flags,
    Floats,
    Ints,
    each_slot,
    pack,
)

WEIGHTS = Path(__file__).with_name("weights")
_BLOCK = 32  # moves at a time: for a larger product numpy starts threads, which cost more
_BATCH = 15 * _BLOCK  # moves whose sums stay in the processor's cache

Layer = NDArray[np.float32]  # a row for each input, and a last row of biases
Number = TypeVar("Number", np.int64, np.float64)


def _network_for(lines: LinesOfPlay) -> list[Layer]:
    if lines.options.partners:
        return _network("pairs")
    return _network("two" if len(lines.held) == 2 else "more")


@cache
def _network(kind: str) -> list[Layer]:
    with np.load(WEIGHTS / f"{kind}.npz") as stored:
        return list(stored.values())


def appeal(layers: list[Layer], described: Bytes) -> Floats:
    """For each move, the logarithm of how readily a good player makes it."""
    found = np.empty(described.shape[1])
    for start in range(0, len(found), _BATCH):
        part = described[:, start : start + _BATCH]
        moves = part.shape[1]
        padded = np.zeros((len(part), moves + -moves % _BLOCK), dtype=np.float32)
        padded[:, :moves] = part
        signals = padded.T.reshape(-1, _BLOCK, len(part))
        for layer in layers[:-1]:
            signals = signals @ layer[:-1]
            signals += layer[-1]
            # numpy is three times slower with a plain 0.
            np.maximum(signals, np.zeros(signals.shape[1:], dtype=np.float32), out=signals)
        found[start : start + moves] = (signals @ layers[-1][:-1]).ravel()[:moves]
    return found


def first_impressions(view: View, moves: Sequence[Move]) -> Floats:
    """The appeal of each of the viewer's moves."""
    lines = LinesOfPlay.now(view, np.full((view["seats"], 1), pack(view["tiles"])))
    halves = np.array([as_laid(view["ends"], move) for move in moves])
    candidates = Candidates(np.zeros(len(moves), dtype=np.int64), *halves.T)
    return appeal(_network_for(lines), features(lines, view["seat"], candidates))


@dataclass(frozen=True)
class Choices:
    """The moves of one seat, side by side, in those lines where it has a choice."""

    moves: Candidates
    slot: Ints
    sizes: Ints  # how many moves each of those lines has

    @classmethod
    def among(cls, lines: LinesOfPlay, available: Ints) -> "Choices | None":
        choosing = np.flatnonzero(MOVE_COUNT[available] > 1)
        if not len(choosing):
            return None
        sizes, slot = MOVE_COUNT[available[choosing]], each_slot(available[choosing])
        line = choosing.repeat(sizes)
        on_left, left, right = slot < 7, lines.left[line], lines.right[line]
        against = np.where(on_left, left, right)
        opens, leaves = slot - 7 * ~on_left, left + right - against
        return cls(Candidates(line, against, opens, leaves), slot, sizes)

    @classmethod
    def of_openings(cls, lines: LinesOfPlay, seat: int) -> "Choices":
        lows, highs = np.triu_indices(7)
        line, tile = np.nonzero(lines.held[seat][:, None] >> 7 * lows + highs & 1)
        low, high = lows[tile], highs[tile]
        return cls(Candidates(line, low, high, low), high, np.bincount(line))

    def in_lines(self, wanted: Flags) -> "Choices":
        """`wanted` has a flag for every line."""
        kept = wanted[self.moves.line]
        moves = Candidates(*(part[kept] for part in self.moves))
        return Choices(moves, self.slot[kept], self.sizes[kept[self.starts]])

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    @property
    def evenly(self) -> Floats:
        """The chances of a player who doesn't care."""
        return (1 / self.sizes).repeat(self.sizes)

    def appeal(self, lines: LinesOfPlay, seat: int) -> Floats:
        return appeal(_network_for(lines), features(lines, seat, self.moves))

    def total(self, values: Floats) -> Floats:
        """For each move, the sum over its line."""
        return np.add.reduceat(values, self.starts).repeat(self.sizes)

    def best(self, values: NDArray[Number]) -> NDArray[Number]:
        """For each move, the highest in its line."""
        return np.maximum.reduceat(values, self.starts).repeat(self.sizes)

    def shares(self, weights: Floats) -> Floats:
        return weights / self.total(weights)

    def chances(self, appeal: Floats) -> Floats:
        return self.shares(np.exp(appeal - self.best(appeal)))

    def pick(self, chances: Floats, luck: Floats) -> Ints:
        """The place of one move in each of these lines. `luck` has a fraction for every line."""
        tickets = np.arange(len(self.sizes)) + luck[self.moves.line[self.starts]]
        found = np.searchsorted(np.cumsum(chances), tickets)
        return np.clip(found, self.starts, self.starts + self.sizes - 1)
