"""Plays guessed deals to the end of the hand, all at once.

The others play by their habits. At its own later turns the bot tries every move, but must
then settle on one for all the deals that look alike from its seat. So it plans with what it
will know by then, and not with the tiles that it guessed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.domino.bots.feats import Feats
from gameplugins.domino.bots.hidden_tiles import greed
from gameplugins.domino.bots.win_chance import outlook
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots import ends_after, tile_masks
from gameplugins.double_six.bots.tile_masks import CLOSED, PASS, SLOTS, Flags, Floats, Ints


@dataclass
class LinesOfPlay:
    """Lines of play, one in each column."""

    held: Ints  # a row for each seat
    left: Ints
    right: Ints
    deal: Ints  # which guess it started from
    seen: Ints  # the same for lines whose moves so far were the same
    feats: Feats | None = None  # kept only where the options need them

    def moves(self, seat: int) -> Ints:
        """One bit for each slot that this seat can play."""
        held = self.held[seat]
        on_right = tile_masks.against(held, self.right) * (self.left != self.right)
        slots: Ints = tile_masks.against(held, self.left) | on_right << 7
        return slots

    def repeated(self, times: Ints) -> "LinesOfPlay":
        parts = (self.held, self.left, self.right, self.deal, self.seen)
        held, left, right, deal, seen = (np.repeat(part, times, axis=-1) for part in parts)
        return LinesOfPlay(held, left, right, deal, seen, self.feats and self.feats.repeated(times))

    def play(self, seat: int, slot: Ints, *, ends_when_out: bool) -> None:
        on_left, laid = slot < 7, slot != PASS
        number = slot - 7 * ~on_left
        self.held[seat] -= tile_masks.CODES[np.where(on_left, self.left, self.right), number]
        if self.feats:
            self.feats.note(seat, slot, self.held, self.left, self.right)
        self.left = np.where(on_left, number, self.left)
        self.right = np.where(laid & ~on_left, number, self.right)
        self.seen = self.seen * SLOTS + slot
        if ends_when_out:
            self.close_if_out(seat)

    def close_if_out(self, seat: int) -> None:
        out = self.held[seat] == 0
        self.left[out] = self.right[out] = CLOSED


@dataclass(frozen=True)
class LaterTurn:
    """One of the bot's later turns: each line's situation, and the move that it tried there."""

    situation: Ints
    slot: Ints

    def settle(self, values: Floats) -> Floats:
        """The values of the lines before the fork, with the best move in each situation."""
        size = (int(self.situation.max()) + 1) * SLOTS
        worth = np.bincount(self.situation * SLOTS + self.slot, values, size)
        best = worth.reshape(-1, SLOTS).argmax(axis=1)
        kept: Floats = values[self.slot == best[self.situation]]
        return kept


def move_values(
    view: View, moves: Sequence[Move], deals: Ints, most_lines: int, random: np.random.Generator
) -> Floats:
    """The mean outlook after each move. Past `most_lines`, the bot too lays its heaviest tile."""
    me, seats = view["seat"], view["seats"]
    options = DominoOptions.parse(view["options"])
    ends_when_out = options.hand_ends == "out"
    lines = _after_each(view, moves, deals)
    if options.hand_winner == "out" or options.has_bonuses:
        lines.feats = Feats.so_far(view, options, len(lines.deal))
        lines.feats.note_own_move(me, lines.held)
    if ends_when_out:
        lines.close_if_out(me)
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
            # Every move faces the same luck in a deal, so that their values differ by skill.
            luck = random.random((2, deals.shape[1]))[:, lines.deal]
            keenness = 1.0 if seat == me else greed(view["habits"][seat])
            slot = _by_habit(lines, available, luck[0] < keenness, luck[1])
        lines.play(seat, slot, ends_when_out=ends_when_out)
    values = outlook(view, lines.held, lines.feats)
    for fork in reversed(forks):
        values = fork.settle(values)
    means: Floats = values.reshape(len(moves), -1).mean(axis=1)
    return means


def _after_each(view: View, moves: Sequence[Move], deals: Ints) -> LinesOfPlay:
    each = deals.shape[1]
    held = np.tile(deals, len(moves))
    held[view["seat"]] -= np.repeat([tile_masks.code(move["tile"]) for move in moves], each)
    left, right = np.repeat(np.array([ends_after(view, move) for move in moves]).T, each, axis=1)
    seen, deal = np.divmod(np.arange(held.shape[1]), each)
    return LinesOfPlay(held, left, right, deal, seen)


def _fork(lines: LinesOfPlay, available: Ints, times: Ints) -> tuple[LinesOfPlay, Ints]:
    lines.seen = np.unique(lines.seen, return_inverse=True)[1]
    nth = np.arange(times.sum()) - np.repeat(np.cumsum(times) - times, times)
    slot = tile_masks.NTH_SLOT[np.repeat(available, times), nth]
    return lines.repeated(times), slot.astype(np.int64)


def _by_habit(lines: LinesOfPlay, available: Ints, keen: Flags, luck: Floats) -> Ints:
    """The heaviest tile where the player is keen, and elsewhere any."""
    on_left, on_right = tile_masks.HIGHEST[available & 127], tile_masks.HIGHEST[available >> 7]
    leftwards = lines.left + on_left + luck > lines.right + on_right + 0.5
    heaviest = np.where(leftwards, on_left, on_right + 7)
    anything = tile_masks.NTH_SLOT[
        available, (luck * tile_masks.MOVE_COUNT[available]).astype(np.int64)
    ]
    return np.where(keen & (available != 0), heaviest, anything)
