"""Any game that has no plugin of its own: the scorer types the points."""

from gameplugins.hookspecs import hookimpl
from gameplugins.points.game import Points


@hookimpl
def clubnight_games() -> list[Points]:
    return [Points()]
