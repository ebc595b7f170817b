"""Guesses the hidden tiles from the passes, and from which tiles each player chose to lay."""

import numpy as np

from gameplugins.contract import Json, View
from gameplugins.double_six.bots.possible_deals import weighed_deals
from gameplugins.double_six.bots.tile_masks import Floats, Ints, code, mask
from gameplugins.double_six.tiles import TILES, fitting

# The share of choices in which a player who doesn't care lays the heaviest tile anyway.
_HEAVIEST_BY_CHANCE = 0.38
# A stranger is taken to be fairly keen on heavy tiles, with the weight of two choices seen.
_STRANGER = {"choices": 2, "heaviest": 1.7}
_FORCED_OPENINGS = ("draw_and_lay", "double_six")


def greed(habit: Json) -> float:
    """The chance that a player goes for the heaviest tile, rather than for any."""
    heaviest, choices = (habit[key] + _STRANGER[key] for key in ("heaviest", "choices"))
    share = (heaviest / choices - _HEAVIEST_BY_CHANCE) / (1 - _HEAVIEST_BY_CHANCE)
    return float(min(max(share, 0.0), 0.98))


def likely_deals(view: View, tries: int, count: int, random: np.random.Generator) -> Ints | None:
    return weighed_deals(view, tries, count, random, _chance_of_choices)


def _chance_of_choices(view: View, seat: int, held: Ints) -> Floats:
    """For each guess at this seat's tiles, the chance that it would have played as it did."""
    keenness = greed(view["habits"][seat])
    forced_opening = view["hand"] == 1 and view["options"]["opening"] in _FORCED_OPENINGS
    chance = np.ones(len(held))
    for act in reversed(view["history"]):
        if act["seat"] != seat or act["type"] != "lay" or (forced_opening and not act["ends"]):
            continue
        held = held + code(act["tile"])
        fits, weight = fitting(TILES, act["ends"]), sum(act["tile"])
        options = np.bitwise_count(held & mask(fits))
        as_heavy = np.bitwise_count(held & mask(t for t in fits if sum(t) == weight))
        none_heavier = held & mask(t for t in fits if sum(t) > weight) == 0
        chance *= keenness * none_heavier / as_heavy + (1 - keenness) / options
    return chance
