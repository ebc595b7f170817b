"""Positions written as people would."""

from dataclasses import replace

from gameplugins.double_six.deal import Deal
from gameplugins.double_six.tiles import TILES
from gameplugins.fives_and_threes.game import FivesAndThrees
from gameplugins.fives_and_threes.options import FivesOptions
from gameplugins.playout import play_match, replay
from tests.gameplugins.domino.positions import move, rng, seating, tiles

GAME = FivesAndThrees()
PLAY = GAME.play


def setup(seats=2, seed=0, **options):
    return PLAY.setup(FivesOptions(**options), seating(seats, options), rng(seed)).state


def position(*hands, chain="", totals=None, **options):
    """Seat 0 started, and is to move."""
    state = setup(len(hands), **options)
    held, laid = tuple(map(tiles, hands)), tiles(chain)
    used = {tuple(sorted(tile)) for pile in (*held, laid) for tile in pile}
    deal = Deal(1, 0, 0, held, tuple(tile for tile in TILES if tile not in used), chain=laid)
    return replace(state, deal=deal, totals=totals or state.totals)


def lay(state, tile, end=None):
    return PLAY.apply(state, state.deal.to_move, move(tile, end), rng())


def states_of(seats, seed=0, bot="random", **options):
    table = (PLAY, FivesOptions(**options), seating(seats, options), b"%d" % seed)
    moves = play_match(*table, [PLAY.bots[bot]] * seats).moves
    return [step.state for step in replay(*table, moves)]
