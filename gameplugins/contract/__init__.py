"""What a game provides and what the host gives it. Every name exported here is public."""

from gameplugins.contract.chance import Rng
from gameplugins.contract.play import (
    Board,
    Bot,
    Event,
    IllegalMove,
    Json,
    Move,
    Play,
    Seating,
    Step,
    Turn,
    View,
    Window,
)
from gameplugins.contract.rulebooks import RuleBook
from gameplugins.contract.scoring import (
    Adjustment,
    Direction,
    Doubt,
    Game,
    Length,
    Score,
    Tally,
    places_by,
)
from gameplugins.contract.text import N_, _, ngettext
from gameplugins.contract.values import Exact, Hand, InvalidInput, Options, Problem, json_number

__all__ = [
    "N_",
    "Adjustment",
    "Board",
    "Bot",
    "Direction",
    "Doubt",
    "Event",
    "Exact",
    "Game",
    "Hand",
    "IllegalMove",
    "InvalidInput",
    "Json",
    "Length",
    "Move",
    "Options",
    "Play",
    "Problem",
    "Rng",
    "RuleBook",
    "Score",
    "Seating",
    "Step",
    "Tally",
    "Turn",
    "View",
    "Window",
    "_",
    "json_number",
    "ngettext",
    "places_by",
]
