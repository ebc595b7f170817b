from dataclasses import replace

from gameplugins.contract import Rng, Seating
from gameplugins.roll_six_again.game import RollSixAgain1, RollSixAgain2

ONE, TWO = RollSixAgain1(), RollSixAgain2()
RNG = Rng(b"tests", "move")


class Loaded(Rng):
    """Throws the dice that a test asks for."""

    def __init__(self, dice):
        super().__init__(b"tests", "loaded")
        self.loaded = digits(dice)

    def stream(self, name):
        return self

    def dice(self, count):
        return self.loaded


def digits(text):
    return tuple(int(digit) for digit in text if digit != " ")


def position(game, pile=None, *, seats=2, options=None, **changes):
    state = game.play.setup(
        game.options_type.parse(options or {}), Seating(seats, seats), RNG
    ).state
    if pile is not None:
        state = replace(state, pile=digits(pile), unseen=len(digits(pile)))
    return replace(state, **changes)


def make(game, state, *moves):
    """Each move is a type, five dice to throw, or a whole move."""
    for move in moves:
        rng = RNG
        if isinstance(move, str):
            move, rng = (
                ({"type": "throw"}, Loaded(move)) if move.isdigit() else ({"type": move}, rng)
            )
        state = game.play.apply(state, state.seat, move, rng).state
    return state
