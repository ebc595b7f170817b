"""Block domino with a double-six set."""

from gameplugins.domino.game import Domino
from gameplugins.hookspecs import hookimpl


@hookimpl
def clubnight_games() -> list[Domino]:
    return [Domino()]
