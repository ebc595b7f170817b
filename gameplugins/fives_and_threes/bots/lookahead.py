"""What each move is worth, by playing guessed deals to the end of the hand.

The others play by their habits. At its own later turns the bot tries every move, but must
then settle on one for all the deals that look alike from its seat. So it plans with what it
will know by then, and not with the tiles that it guessed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.double_six.bots.tile_masks import (
    MOVE_COUNT,
    SLOTS,
    Floats,
    Ints,
    any_slot,
    each_slot,
)
from gameplugins.fives_and_threes.bots.habits import KEENNESS
from gameplugins.fives_and_threes.bots.lines import PeggedLines
from gameplugins.fives_and_threes.bots.win_chance import chance_of_match


@dataclass(frozen=True)
class LaterTurn:
    """One of the bot's later turns: each line's situation, and the move that it tried there."""

    situation: Ints
    slot: Ints

    def settle(self, values: Floats) -> Floats:
        """The values of the lines before the fork, with the best move in each situation."""
        size = (int(self.situation.max()) + 1) * SLOTS
        tried = self.situation * SLOTS + self.slot
        worth = np.where(np.bincount(tried, None, size), np.bincount(tried, values, size), -np.inf)
        best = worth.reshape(-1, SLOTS).argmax(axis=1)
        kept: Floats = values[self.slot == best[self.situation]]
        return kept


def move_values(
    view: View,
    moves: Sequence[Move],
    deals: Ints,
    most_lines: int,
    random: np.random.Generator,
    worth: Callable[[View, Ints], Floats] = chance_of_match,
) -> Floats:
    """The mean `worth`, after each move, of what the sides still need when the hand ends.

    Past `most_lines`, the bot too plays by habit.
    """
    me, lines = view["seat"], PeggedLines.after(view, moves, deals)
    seats, guesses = deals.shape
    forks: list[LaterTurn] = []
    idle, crowded = 0, False
    for turn in count(me + 1):
        seat = turn % seats
        available = lines.moves(seat)
        idle = 0 if available.any() else idle + 1
        if idle == seats:
            break
        if idle:
            continue
        times = MOVE_COUNT[available]
        crowded = crowded or (seat == me and times.sum() > most_lines)
        if seat == me and not crowded and times.max() > 1:
            lines.seen = np.unique(lines.seen, return_inverse=True)[1]
            lines, slot = lines.repeated(times), each_slot(available)
            forks.append(LaterTurn(lines.seen, slot))
        else:
            # Every move faces the same luck in a deal, so that their values differ by skill.
            mood, luck = random.random((2, guesses))
            keen = (mood < (1.0 if seat == me else KEENNESS))[lines.deal]
            liked = np.where(keen, lines.most_points(seat, available), available)
            slot = any_slot(liked, luck[lines.deal])
        lines.play(seat, slot)
    values = worth(view, lines.needed)
    for fork in reversed(forks):
        values = fork.settle(values)
    means: Floats = values.reshape(len(moves), -1).mean(axis=1)
    return means
