"""How the bot expects each player to choose: well, by the heaviest tile, or anyhow."""

from dataclasses import dataclass, replace

import numpy as np

from gameplugins.contract import Json, View
from gameplugins.domino.bots.instinct import Choices
from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.double_six.bots.tile_masks import Floats

# The share of choices in which a good player lays the heaviest tile anyway.
_HEAVIEST_IN_GOOD_PLAY = 0.52
# Degrees of greed, and how common each is taken to be.
_GREEDS = np.array([0, 0.25, 0.5, 0.75, 0.99])
_AMONG_STRANGERS = np.array([0.72, 0.05, 0.04, 0.04, 0.15])


@dataclass(frozen=True)
class Style:
    sharpness: float  # how firmly the player keeps to the moves that look best
    slips: float = 0  # the share of moves that are made anyhow
    greed: float = 0  # the share that go for the heaviest tile

    def chances(self, lines: LinesOfPlay, seat: int, choices: Choices) -> Floats:
        """How likely the player is to make each move."""
        chances = choices.chances(self.sharpness * choices.appeal(lines, seat))
        chances += self.slips * (choices.evenly - chances)
        pips = choices.moves.against + choices.moves.opens
        is_heaviest = pips == choices.best(pips)
        chances += self.greed * (choices.shares(is_heaviest.astype(float)) - chances)
        return chances


_ITSELF = Style(sharpness=5)
_PARTNER = Style(sharpness=1, slips=0.02)
_RIVAL = Style(sharpness=0.28, slips=0.04)


def style_of(view: View, seat: int) -> Style:
    if seat == view["seat"]:
        return _ITSELF
    is_partner = (seat - view["seat"]) % view["sides"] == 0
    return replace(_PARTNER if is_partner else _RIVAL, greed=greed(view["habits"][seat]))


def greed(habit: Json) -> float:
    """The share of a player's moves that go for the heaviest tile, by the hands so far."""
    heaviest = _GREEDS + (1 - _GREEDS) * _HEAVIEST_IN_GOOD_PLAY
    lighter = habit["choices"] - habit["heaviest"]
    fit = habit["heaviest"] * np.log(heaviest) + lighter * np.log(1 - heaviest)
    return float(np.average(_GREEDS, weights=_AMONG_STRANGERS * np.exp(fit - fit.max())))
