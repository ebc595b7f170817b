"""Guesses the hidden tiles from the passes, and from which tiles each player chose to lay."""

import numpy as np

from gameplugins.contract import Event, View
from gameplugins.domino.bots.instinct import Choices
from gameplugins.domino.bots.lines import LinesOfPlay, as_laid
from gameplugins.domino.bots.styles import style_of
from gameplugins.double_six.bots.possible_deals import weighed_deals
from gameplugins.double_six.bots.tile_masks import Flags, Floats, Ints

_FORCED_OPENINGS = ("draw_and_lay", "double_six")


def likely_deals(view: View, tries: int, count: int, random: np.random.Generator) -> Ints | None:
    return weighed_deals(view, tries, count, random, _chance_of_choices)


def _chance_of_choices(view: View, seat: int, held: Ints) -> Floats:
    """For each guess at this seat's tiles, the chance that it would have played as it did."""
    guesses, which = np.unique(held, return_inverse=True)
    # A player chooses by their own tiles alone, so it doesn't matter what the other rows hold.
    lines = LinesOfPlay.before_the_history(view, np.tile(guesses, (view["seats"], 1)))
    forced_opening = view["hand"] == 1 and view["options"]["opening"] in _FORCED_OPENINGS
    style, chance = style_of(view, seat), np.ones(len(guesses))
    for act in view["history"]:
        if act["seat"] == seat and act["type"] == "lay" and (act["ends"] or not forced_opening):
            if act["ends"]:
                choices = Choices.among(lines, lines.moves(seat))
            else:
                choices = Choices.of_openings(lines, seat)
            if choices:
                made = _is_made(choices, act)
                chance[choices.moves.line[made]] *= style.chances(lines, seat, choices)[made]
        lines.follow(act)
    return chance[which]


def _is_made(choices: Choices, act: Event) -> Flags:
    against, opens, _leaves = as_laid(act["ends"], act)
    is_made: Flags = (choices.moves.against == against) & (choices.moves.opens == opens)
    return is_made
