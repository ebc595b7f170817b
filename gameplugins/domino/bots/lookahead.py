"""What each move is worth, by playing guessed deals to the end of the hand.

Along the way every player, the bot too, chooses from their own tiles and what the table has
seen. So no plan rests on knowing the tiles that were guessed.
"""

from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from gameplugins.contract import Move, View
from gameplugins.domino.bots.instinct import Choices
from gameplugins.domino.bots.lines import LinesOfPlay, as_laid
from gameplugins.domino.bots.regional_notes import RegionalNotes
from gameplugins.domino.bots.styles import style_of
from gameplugins.double_six.bots.tile_masks import Floats, Ints, first_slot


def move_values(
    view: View,
    moves: Sequence[Move],
    deals: Ints,
    worth: Callable[[View, Ints, RegionalNotes | None], Floats],
    random: np.random.Generator,
) -> Floats:
    """The mean worth of the hand's end after each move."""
    seats, guesses = len(deals), len(deals[0])
    lines = LinesOfPlay.now(view, deals).repeated(np.full(guesses, len(moves)))
    halves = np.array([as_laid(view["ends"], move) for move in moves])
    lines.lay(view["seat"], *np.tile(halves.T, guesses))
    styles, idle = [style_of(view, seat) for seat in range(seats)], 0
    for turn in count(view["seat"] + 1):
        seat = turn % seats
        available = lines.moves(seat)
        idle = 0 if available.any() else idle + 1
        if idle == seats:
            break
        slot = first_slot(available)
        if choices := Choices.among(lines, available):
            # Every move faces the same luck in a deal, so that their values differ by skill.
            luck = random.random(guesses)[lines.deal]
            made = choices.pick(styles[seat].chances(lines, seat, choices), luck)
            slot[choices.moves.line[made]] = choices.slot[made]
        lines.play(seat, slot)
    means: Floats = worth(view, lines.held, lines.notes).reshape(guesses, -1).mean(axis=0)
    return means
