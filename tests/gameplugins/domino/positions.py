"""Positions written as people would, and matches to look into."""

from dataclasses import replace

from gameplugins.contract import Rng, Seating
from gameplugins.domino.game import Domino
from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.deal import Deal
from gameplugins.double_six.tiles import TILES
from gameplugins.playout import play_match, replay

GAME = Domino()
PLAY = GAME.play

_ABROAD = {
    "partners": True,
    "hand_size": 7,
    "hand_winner": "out",
    "opening": "double_six",
    "anticlockwise": True,
}
SPANISH = _ABROAD | {"scoring": "collect", "target": 200, "next_starter": "rotate"}
DOMINICAN = SPANISH | {"next_starter": "winner", "capicua_bonus": 25, "pass_bonus": 25}
JAMAICAN = _ABROAD | {"scoring": "hands", "target": 6, "in_a_row": True, "blocked_winner": "player"}


def rng(seed=0):
    return Rng(b"%d" % seed, "test")


def tiles(text):
    return tuple((int(word[0]), int(word[2])) for word in text.split())


def seating(seats, options, needs_winner=False):
    return Seating(seats, 2 if options.get("partners") else seats, needs_winner)


def setup(seats=2, seed=0, needs_winner=False, **options):
    return PLAY.setup(DominoOptions(**options), seating(seats, options, needs_winner), rng(seed))


def position(*hands, chain="", starter=0, totals=None, **options):
    """Seat 0 is to move."""
    state = setup(len(hands), **options).state
    held, laid = tuple(map(tiles, hands)), tiles(chain)
    used = {tuple(sorted(tile)) for pile in (*held, laid) for tile in pile}
    deal = Deal(1, starter, 0, held, tuple(t for t in TILES if t not in used), chain=laid)
    return replace(state, deal=deal, totals=totals or state.totals)


def move(tile, end=None):
    return {"type": "lay", "tile": list(tiles(tile)[0]), "end": end}


def lay(state, tile, end=None):
    return PLAY.apply(state, state.deal.to_move, move(tile, end), rng())


def random_match(seats, seed=0, **options):
    """Every step of a match between random bots."""
    table = (PLAY, DominoOptions(**options), seating(seats, options), b"%d" % seed)
    return list(replay(*table, play_match(*table, [PLAY.bots["random"]] * seats).moves))
