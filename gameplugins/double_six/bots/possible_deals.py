"""Deals that fit all that a seat has seen."""

from collections.abc import Callable

import numpy as np

from gameplugins.contract import View
from gameplugins.double_six.bots.tile_masks import Floats, Ints, code, pack
from gameplugins.double_six.tiles import TILES, Tile


def weighed_deals(
    view: View,
    tries: int,
    count: int,
    random: np.random.Generator,
    chance_of_choices: Callable[[View, int, Ints], Floats],
) -> Ints | None:
    """`count` deals, each as often as it is likely: a row for each seat and a column a deal."""
    held, weights = _possible_deals(view, tries, random)
    for seat in range(view["seats"]):
        if seat != view["seat"]:
            weights *= chance_of_choices(view, seat, held[seat])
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
