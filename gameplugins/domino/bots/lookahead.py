"""What each move is worth, by playing guessed deals to the end of the hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.domino.bots.feats import Feats
from gameplugins.domino.bots.hidden_tiles import greed
from gameplugins.domino.bots.win_chance import outlook
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.bots import tile_masks
from gameplugins.double_six.bots.lookahead import Lines, after_each, played_out
from gameplugins.double_six.bots.tile_masks import Flags, Floats, Ints


@dataclass
class LinesOfPlay(Lines):
    feats: Feats | None = None  # kept only where the options need them
    ends_when_out: bool = False

    def repeated(self, times: Ints) -> Self:
        lines = super().repeated(times)
        lines.feats = self.feats and self.feats.repeated(times)
        return lines

    def play(self, seat: int, slot: Ints) -> None:
        left, right = self.left, self.right
        super().play(seat, slot)
        if self.feats:
            self.feats.note(seat, slot, self.held, left, right)
        self.close_if_out(seat)

    def close_if_out(self, seat: int) -> None:
        if self.ends_when_out:
            self.close(self.held[seat] == 0)


def move_values(
    view: View,
    moves: Sequence[Move],
    deals: Ints,
    most_lines: int,
    random: np.random.Generator,
    worth: Callable[[View, Ints, Feats | None], Floats] = outlook,
) -> Floats:
    """The mean outlook after each move. Past `most_lines`, the bot too lays its heaviest tile."""
    me, options = view["seat"], DominoOptions.parse(view["options"])
    start = LinesOfPlay(*after_each(view, moves, deals), ends_when_out=options.hand_ends == "out")
    if options.hand_winner == "out" or options.has_bonuses:
        start.feats = Feats.so_far(view, options, len(start.deal))
        start.feats.note_own_move(me, start.held)
    start.close_if_out(me)

    def by_habit(lines: LinesOfPlay, seat: int, available: Ints) -> Ints:
        # Every move faces the same luck in a deal, so that their values differ by skill.
        luck = random.random((2, deals.shape[1]))[:, lines.deal]
        keenness = 1.0 if seat == me else greed(view["habits"][seat])
        return _heaviest_or_any(lines, available, luck[0] < keenness, luck[1])

    values = played_out(
        start, me, most_lines, by_habit, lambda lines: worth(view, lines.held, lines.feats)
    )
    means: Floats = values.reshape(len(moves), -1).mean(axis=1)
    return means


def _heaviest_or_any(lines: LinesOfPlay, available: Ints, keen: Flags, luck: Floats) -> Ints:
    """The heaviest tile where the player is keen, and elsewhere any."""
    on_left, on_right = tile_masks.HIGHEST[available & 127], tile_masks.HIGHEST[available >> 7]
    leftwards = lines.left + on_left + luck > lines.right + on_right + 0.5
    heaviest = np.where(leftwards, on_left, on_right + 7)
    return np.where(keen & (available != 0), heaviest, tile_masks.any_slot(available, luck))
