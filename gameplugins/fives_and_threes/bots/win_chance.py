"""How good the end of a hand is in a race that must end exactly, by what each side needs."""

from functools import lru_cache

import numpy as np

from gameplugins.contract import View
from gameplugins.double_six.bots.lines import chance_to_stay_ahead, over_average_rival
from gameplugins.double_six.bots.tile_masks import Floats, Ints
from gameplugins.fives_and_threes.scoring import MOST_FOR_A_TILE

# Roughly how often a turn offers each score. Near the end a player picks the one that fits, so
# small scores come more often than this.
_SCORES = {1: 0.17, 2: 0.17, 3: 0.07, 4: 0.06, 6: 0.01, 8: 0.04}
_WHEN_AIMING = 1.5
_EDGE = 0.9  # the bot expects to need this share of the turns that another would
_A_TURN = 1e-5  # keeps it playing well in a match that is as good as decided


def chance_of_match(view: View, needed: Ints) -> Floats:
    return win_chance(needed, view["seat"] % view["sides"], view["options"]["target"])


def lead_pegged(view: View, needed: Ints) -> Floats:
    """What the viewer's side pegs more than its average rival, from now to the end of the hand.

    Getting home counts as a best tile more, or the point that wins would be one like any other.
    """
    short = view["options"]["target"] - np.array(view["totals"])
    pegged = short[:, None] - needed + MOST_FOR_A_TILE * (needed == 0)
    lead: Floats = over_average_rival(pegged)[view["seat"] % view["sides"]]
    return lead


def win_chance(needed: Ints, mine: int, target: int) -> Floats:
    """`needed` has a row for each side, and a column for each finished hand."""
    means, variances = _turns_to_finish(target)
    turns, doubts = means[needed], variances[needed]
    chance, margin = np.ones(needed.shape[1]), np.zeros(needed.shape[1])
    for rival in set(range(len(needed))) - {mine}:
        lead = turns[rival] - _EDGE * turns[mine]
        spread = np.sqrt(doubts[rival] + doubts[mine])
        chance *= chance_to_stay_ahead(lead, spread)
        margin += lead
    return np.where(needed.all(axis=0), chance + _A_TURN * margin, needed[mine] == 0)


@lru_cache(maxsize=16)
def _turns_to_finish(target: int) -> tuple[Floats, Floats]:
    """The mean and the variance of the number of turns, for each number of points needed."""
    means, squares = np.zeros((2, target + 1))
    for needed in range(1, target + 1):
        steps = {
            needed - points: chance * (_WHEN_AIMING if points == needed else 1)
            for points, chance in _SCORES.items()
            if points <= needed
        }
        moving = sum(steps.values())
        means[needed] = (1 + sum(chance * means[to] for to, chance in steps.items())) / moving
        later = sum(chance * squares[to] for to, chance in steps.items())
        squares[needed] = (2 * means[needed] - 1 + later) / moving
    # The 1 spares a division by 0 between two sides of which neither needs anything.
    return means, np.maximum(squares - means**2, 1)
