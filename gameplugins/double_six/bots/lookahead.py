"""Plays guessed deals to the end of the hand, all at once.

The others play by their habits. At its own later turns the bot tries every move, but must
then settle on one for all the deals that look alike from its seat. So it plans with what it
will know by then, and not with the tiles that it guessed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Self, TypeVar

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.double_six.bots import ends_after, tile_masks
from gameplugins.double_six.bots.tile_masks import CLOSED, PASS, SLOTS, Flags, Floats, Ints


@dataclass
class Lines:
    """Lines of play, one in each column. A game adds what it scores by, and when a hand ends."""

    held: Ints  # a row for each seat
    left: Ints
    right: Ints
    deal: Ints  # which guess it started from
    seen: Ints  # the same for lines whose moves so far were the same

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
        self.seen = self.seen * SLOTS + slot

    def close(self, over: Flags) -> None:
        self.left[over] = self.right[over] = CLOSED


LinesT = TypeVar("LinesT", bound=Lines)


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


def after_each(
    view: View, moves: Sequence[Move], deals: Ints
) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The fields of `Lines`, with every deal after the first move, then after the second..."""
    each = deals.shape[1]
    held = np.tile(deals, len(moves))
    held[view["seat"]] -= np.repeat([tile_masks.code(move["tile"]) for move in moves], each)
    left, right = np.repeat(np.array([ends_after(view, move) for move in moves]).T, each, axis=1)
    seen, deal = np.divmod(np.arange(held.shape[1]), each)
    return held, left, right, deal, seen


def played_out(
    lines: LinesT,
    me: int,
    most_lines: int,
    by_habit: Callable[[LinesT, int, Ints], Ints],
    outlook: Callable[[LinesT], Floats],
) -> Floats:
    """What each line is worth, once `me` has moved. Past `most_lines`, it too plays by habit."""
    seats = len(lines.held)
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
        times = tile_masks.MOVE_COUNT[available]
        crowded = crowded or (seat == me and times.sum() > most_lines)
        if seat == me and not crowded and times.max() > 1:
            lines, slot = _fork(lines, available, times)
            forks.append(LaterTurn(lines.seen, slot))
        else:
            slot = by_habit(lines, seat, available)
        lines.play(seat, slot)
    values = outlook(lines)
    for fork in reversed(forks):
        values = fork.settle(values)
    return values


def _fork(lines: LinesT, available: Ints, times: Ints) -> tuple[LinesT, Ints]:
    lines.seen = np.unique(lines.seen, return_inverse=True)[1]
    return lines.repeated(times), tile_masks.each_slot(available)
