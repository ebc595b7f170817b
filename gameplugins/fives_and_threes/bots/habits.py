"""How the others are taken to play: mostly for the points that they can peg at once."""

from functools import cache

import numpy as np

from gameplugins.contract import View
from gameplugins.double_six.bots.tile_masks import CLOSED, Floats, Ints, code, mask
from gameplugins.double_six.deal import End
from gameplugins.double_six.laying import ENDS, extended
from gameplugins.double_six.tiles import NUMBERS, TILES, Tile
from gameplugins.fives_and_threes.scoring import MOST_FOR_A_TILE, points_for, total_after, worth

KEENNESS = 0.92  # the share of turns in which a player takes the most points, rather than any tile

POINTS: Ints = np.array([points_for(total) for total in range(4 * max(NUMBERS) + 1)])


def chance_of_choices(view: View, seat: int, held: Ints) -> Floats:
    """For each guess at this seat's tiles, the chance that it would have played as it did."""
    sides = view["sides"]
    lays = [act for act in view["history"] if act["type"] == "lay"]
    ours = [
        n * (act["seat"] % sides == seat % sides)
        for act, n in zip(lays, view["pegged"], strict=True)
    ]
    needed = view["options"]["target"] - view["totals"][seat % sides] + sum(ours)
    held = held + sum(code(act["tile"]) for act in lays if act["seat"] == seat)
    chance = np.ones(len(held))
    chain: tuple[Tile, ...] = ()
    for act, pegged in zip(lays, ours, strict=True):
        tile = (act["tile"][0], act["tile"][1])
        if act["seat"] == seat:
            chance *= _chance_of_move(held, chain, needed, tile, act["end"])
            held = held - code(tile)
        chain, needed = extended(chain, tile, act["end"]), needed - pegged
    return chance


def _chance_of_move(
    held: Ints, chain: tuple[Tile, ...], needed: int, laid: Tile, at: End | None
) -> Floats:
    took = worth(total_after(chain, laid, at), needed).pegged
    moves, as_good, better = np.zeros((3, len(held)), dtype=np.int64)
    ends = zip(ENDS, (chain[0][0], chain[-1][1]), strict=True) if chain else [(None, None)]
    for end, number in ends:
        fits = (tile for tile in TILES if number is None or number in tile)
        pegs = {tile: worth(total_after(chain, tile, end), needed).pegged for tile in fits}
        moves += np.bitwise_count(held & mask(pegs))
        as_good += np.bitwise_count(held & mask(t for t in pegs if pegs[t] == took))
        better |= held & mask(t for t in pegs if pegs[t] > took)
    chance: Floats = KEENNESS * (better == 0) / as_good + (1 - KEENNESS) / moves
    return chance


def best_against(number: Ints, other_count: Ints, needed: Ints, halves: Ints) -> tuple[Ints, Ints]:
    """The most that can be pegged at one end, or -1, and which of the `halves` peg that."""
    best = _best_table()[number, other_count, np.minimum(needed, MOST_FOR_A_TILE), halves]
    return (best >> 7) - 1, best & 127


@cache
def _best_table() -> Ints:
    number, other_count, needed, halves, half = np.ix_(
        range(CLOSED + 1),
        range(2 * max(NUMBERS) + 1),
        range(MOST_FOR_A_TILE + 1),
        range(128),
        NUMBERS,
    )
    points = POINTS[half * (1 + (half == number)) + other_count]
    pegs = (points * (points <= needed) + 1).astype(np.int8) * (halves >> half & 1).astype(np.int8)
    most = pegs.max(axis=-1, keepdims=True)
    which = np.packbits((pegs == most) & (pegs > 0), axis=-1, bitorder="little")
    table: Ints = (most.astype(np.int64) << 7 | which)[..., 0]
    return table
