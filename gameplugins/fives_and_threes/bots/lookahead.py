"""What each move is worth, by playing guessed deals to the end of the hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.double_six.bots.lookahead import Lines, after_each, played_out
from gameplugins.double_six.bots.tile_masks import PASS, Flags, Floats, Ints, any_slot
from gameplugins.double_six.laying import extended
from gameplugins.fives_and_threes.bots.habits import KEENNESS, POINTS, best_against
from gameplugins.fives_and_threes.bots.win_chance import win_chance
from gameplugins.fives_and_threes.scoring import MOST_FOR_A_TILE, end_counts
from gameplugins.fives_and_threes.views import pegs_now


@dataclass
class PeggedLines(Lines):
    left_count: Ints  # what the end adds to the total
    right_count: Ints
    needed: Ints  # a row for each side
    last_tile_point: bool

    @classmethod
    def after(cls, view: View, moves: Sequence[Move], deals: Ints) -> "PeggedLines":
        each, options = deals.shape[1], view["options"]
        chain = tuple((left, right) for left, right in view["chain"])
        counts = [end_counts(extended(chain, move["tile"], move["end"])) for move in moves]
        left_count, right_count = np.array(counts).T.repeat(each, axis=1)
        short = options["target"] - np.array(view["totals"])
        needed = short[:, None].repeat(each * len(moves), axis=1)
        needed[view["seat"] % view["sides"]] -= np.repeat([pegs_now(view, m) for m in moves], each)
        start = after_each(view, moves, deals)
        lines = cls(*start, left_count, right_count, needed, options["last_tile_point"])
        lines.close_if_over(view["seat"] % view["sides"])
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


def chance_of_match(view: View, needed: Ints) -> Floats:
    return win_chance(needed, view["seat"] % view["sides"], view["options"]["target"])


def lead_pegged(view: View, needed: Ints) -> Floats:
    """What the viewer's side pegs more than its average rival, from now to the end of the hand.

    Getting home counts as a best tile more, or the point that wins would be one like any other.
    """
    short = view["options"]["target"] - np.array(view["totals"])
    pegged = short[:, None] - needed + MOST_FOR_A_TILE * (needed == 0)
    mine = pegged[view["seat"] % view["sides"]]
    lead: Floats = mine - (pegged.sum(axis=0) - mine) / (view["sides"] - 1)
    return lead


def move_values(
    view: View,
    moves: Sequence[Move],
    deals: Ints,
    most_lines: int,
    random: np.random.Generator,
    worth: Callable[[View, Ints], Floats] = chance_of_match,
) -> Floats:
    """The mean `worth`, after each move, of what the sides still need when the hand ends."""
    me = view["seat"]

    def by_habit(lines: PeggedLines, seat: int, available: Ints) -> Ints:
        # Every move faces the same luck in a deal, so that their values differ by skill.
        mood, luck = random.random((2, deals.shape[1]))
        keen = (mood < (1.0 if seat == me else KEENNESS))[lines.deal]
        liked = np.where(keen, lines.most_points(seat, available), available)
        return any_slot(liked, luck[lines.deal])

    def outlook(lines: PeggedLines) -> Floats:
        return worth(view, lines.needed)

    values = played_out(PeggedLines.after(view, moves, deals), me, most_lines, by_habit, outlook)
    means: Floats = values.reshape(len(moves), -1).mean(axis=1)
    return means
