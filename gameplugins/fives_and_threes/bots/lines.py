"""Lines of play in fives and threes, with what each side still needs along each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.double_six.bots import ends_after
from gameplugins.double_six.bots.lines import Lines
from gameplugins.double_six.bots.tile_masks import PASS, SLOTS, Flags, Ints, code
from gameplugins.double_six.laying import extended
from gameplugins.fives_and_threes.bots.habits import POINTS, best_against
from gameplugins.fives_and_threes.scoring import end_counts
from gameplugins.fives_and_threes.views import pegs_now


@dataclass
class PeggedLines(Lines):
    seen: Ints  # the same for lines whose moves so far were the same
    left_count: Ints  # what the end adds to the total
    right_count: Ints
    needed: Ints  # a row for each side
    last_tile_point: bool

    @classmethod
    def after(cls, view: View, moves: Sequence[Move], deals: Ints) -> Self:
        """Every deal after the first of the moves, then every deal after the second..."""
        each, options, side = deals.shape[1], view["options"], view["seat"] % view["sides"]
        held = np.tile(deals, len(moves))
        held[view["seat"]] -= np.repeat([code(move["tile"]) for move in moves], each)
        left, right = np.array([ends_after(view, move) for move in moves]).T.repeat(each, axis=1)
        seen, deal = np.divmod(np.arange(held.shape[1]), each)
        chain = tuple((left, right) for left, right in view["chain"])
        counts = [end_counts(extended(chain, move["tile"], move["end"])) for move in moves]
        left_count, right_count = np.array(counts).T.repeat(each, axis=1)
        short = options["target"] - np.array(view["totals"])
        needed = short[:, None].repeat(each * len(moves), axis=1)
        needed[side] -= np.repeat([pegs_now(view, move) for move in moves], each)
        last_point = options["last_tile_point"]
        lines = cls(held, left, right, deal, seen, left_count, right_count, needed, last_point)
        lines.close_if_over(side)
        return lines

    def ends_differ(self) -> Flags:
        differ: Flags = (self.left != self.right) | (self.left_count != self.right_count)
        return differ

    def play(self, seat: int, slot: Ints) -> None:
        on_left, laid, side = slot < 7, slot != PASS, seat % len(self.needed)
        half = slot - 7 * ~on_left
        count = half * (1 + (half == np.where(on_left, self.left, self.right)))
        self.left_count = np.where(on_left, count, self.left_count)
        self.right_count = np.where(laid & ~on_left, count, self.right_count)
        super().play(seat, slot)
        self.seen = self.seen * SLOTS + slot
        points = POINTS[self.left_count + self.right_count]
        if self.last_tile_point:
            points += self._is_out(side)
        self.needed[side] -= points * (laid & (points <= self.needed[side]))
        self.close_if_over(side)

    def close_if_over(self, side: int) -> None:
        self.close(self._is_out(side) | (self.needed[side] == 0))

    def most_points(self, seat: int, available: Ints) -> Ints:
        """Those of the available slots that peg the most."""
        needed = self.needed[seat % len(self.needed)]
        left, on_left = best_against(self.left, self.right_count, needed, available & 127)
        right, on_right = best_against(self.right, self.left_count, needed, available >> 7)
        slots: Ints = on_left * (left >= right) | on_right * (right >= left) << 7
        return slots

    def _is_out(self, side: int) -> Flags:
        is_out: Flags = (self.held[side :: len(self.needed)] == 0).all(axis=0)
        return is_out
