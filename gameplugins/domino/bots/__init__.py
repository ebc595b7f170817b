"""Players that see only their own view."""

from gameplugins.domino.bots.hard import HardBot
from gameplugins.domino.bots.simple import GreedyBot, RandomBot

__all__ = ["GreedyBot", "HardBot", "RandomBot"]
