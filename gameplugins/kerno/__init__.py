"""An unofficial, independent plugin for Kerno, an auction for throws of the dice.

Kerno is © 2014 Eelco Smit and Bas Rozema (Mittwoch games), published under CC BY-NC-ND 4.0,
which forbids commercial use and passing on modified versions. This package holds none of their
text, cards or art: `clubnight-deck.csv` is our own deck.
"""

from typing import Any

from gameplugins.contract import Game
from gameplugins.hookspecs import hookimpl
from gameplugins.kerno.game import Kerno


@hookimpl
def clubnight_games() -> list[Game[Any, Any]]:
    return [Kerno()]
