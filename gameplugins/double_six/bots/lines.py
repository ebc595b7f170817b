"""Many guessed deals at once, each played along a line of its own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from gameplugins.double_six.bots import tile_masks
from gameplugins.double_six.bots.tile_masks import CLOSED, PASS, Flags, Floats, Ints

_LOGISTIC_AS_NORMAL = 1.7


@dataclass
class Lines:
    """Lines of play, one in each column. A game adds what it scores by, and when a hand ends."""

    held: Ints  # a row for each seat
    left: Ints
    right: Ints
    deal: Ints  # which guess it started from

    def ends_differ(self) -> Flags:
        differ: Flags = self.left != self.right
        return differ

    def moves(self, seat: int) -> Ints:
        """One bit for each slot that this seat can play."""
        held = self.held[seat]
        on_right = tile_masks.against(held, self.right) * self.ends_differ()
        slots: Ints = tile_masks.against(held, self.left) | on_right << 7
        return slots

    def repeated(self, times: Ints) -> Self:
        arrays = {name: part for name, part in vars(self).items() if isinstance(part, np.ndarray)}
        return replace(self, **{name: part.repeat(times, axis=-1) for name, part in arrays.items()})

    def play(self, seat: int, slot: Ints) -> None:
        on_left, laid = slot < 7, slot != PASS
        number = slot - 7 * ~on_left
        self.held[seat] -= tile_masks.CODES[np.where(on_left, self.left, self.right), number]
        self.left = np.where(on_left, number, self.left)
        self.right = np.where(laid & ~on_left, number, self.right)

    def close(self, over: Flags) -> None:
        self.left[over] = self.right[over] = CLOSED


def over_average_rival(points: Floats | Ints) -> Floats:
    """How far ahead each side is. `points` has a row for each side and a column for each line."""
    leads: Floats = points - (points.sum(axis=0) - points) / (len(points) - 1)
    return leads


def chance_to_stay_ahead(lead: Floats, spread: Floats) -> Floats:
    """Where luck moves the lead by a normal amount, with this spread."""
    chance: Floats = 0.5 + 0.5 * np.tanh(_LOGISTIC_AS_NORMAL / 2 * lead / spread)
    return chance
