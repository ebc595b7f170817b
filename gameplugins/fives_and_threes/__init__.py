"""Fives and threes, the domino game of British pub leagues."""

from gameplugins.fives_and_threes.game import FivesAndThrees
from gameplugins.hookspecs import hookimpl


@hookimpl
def clubnight_games() -> list[FivesAndThrees]:
    return [FivesAndThrees()]
