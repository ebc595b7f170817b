"""Guesses the hidden tiles from the passes, and from which tiles each player chose to lay."""

import numpy as np

from gameplugins.contract import Json, View
from gameplugins.domino.bots.tile_masks import Floats, Ints, code, mask, pack
from gameplugins.domino.tiles import TILES, Tile, fitting

# The share of choices in which a player who doesn't care lays the heaviest tile anyway.
_HEAVIEST_BY_CHANCE = 0.38
# A stranger is taken to be fairly keen on heavy tiles, with the weight of two choices seen.
_STRANGER = {"choices": 2, "heaviest": 1.7}


def greed(habit: Json) -> float:
    """The chance that a player goes for the heaviest tile, rather than for any."""
    heaviest, choices = (habit[key] + _STRANGER[key] for key in ("heaviest", "choices"))
    share = (heaviest / choices - _HEAVIEST_BY_CHANCE) / (1 - _HEAVIEST_BY_CHANCE)
    return float(min(max(share, 0.0), 0.98))


def likely_deals(view: View, tries: int, count: int, random: np.random.Generator) -> Ints | None:
    """`count` deals, each as often as it is likely: a row for each seat and a column a deal."""
    held, weights = _possible_deals(view, tries, random)
    for seat in range(view["seats"]):
        if seat != view["seat"]:
            weights *= _chance_of_choices(view, seat, held[seat])
    running = np.cumsum(weights)
    if not running[-1]:
        return None
    evenly = (np.arange(count) + 0.5) * (running[-1] / count)
    return held[:, np.searchsorted(running, evenly)]


def _possible_deals(view: View, tries: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Gives each unseen tile to a seat that never passed on it, or to the stock.

    The weights undo the bias of dealing this way, and are 0 where a tile found no room.
    """
    seats = range(view["seats"])
    known = [view["tiles"] if seat == view["seat"] else view["shown"][seat] for seat in seats]
    seen = {tuple(sorted(tile)) for tiles in (*known, view["chain"]) for tile in tiles}
    spaces = [view["counts"][seat] - len(known[seat]) for seat in seats]

    def takers(tile: Tile) -> list[int]:
        return [s for s in seats if spaces[s] and not set(tile).intersection(view["lacks"][s])]

    held = np.repeat(np.array([[pack(tiles)] for tiles in known], dtype=np.int64), tries, axis=1)
    room = np.repeat(np.array([*spaces, view["stock"]], dtype=np.float32)[:, None], tries, axis=1)
    weights = np.ones(tries)
    for tile in sorted((tile for tile in TILES if tile not in seen), key=lambda t: len(takers(t))):
        seats_open = takers(tile)
        total = sum((room[seat] for seat in seats_open), room[-1])
        weights *= total
        ticket = np.floor(random.random(tries, dtype=np.float32) * total)
        for seat in seats_open:
            takes = (ticket >= 0) & (ticket < room[seat])
            ticket -= room[seat]
            room[seat] -= takes
            held[seat] += takes * np.int64(code(tile))
        room[-1] -= (ticket >= 0) & (total > 0)
    return held, weights


def _chance_of_choices(view: View, seat: int, held: Ints) -> Floats:
    """For each guess at this seat's tiles, the chance that it would have played as it did."""
    keenness = greed(view["habits"][seat])
    forced_opening = view["hand"] == 1 and view["options"]["opening"] == "draw_and_lay"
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
