"""The usual ways of adding up a season."""

from dataclasses import dataclass
from typing import Any

from gameplugins.contract import N_


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    description: str
    settings: dict[str, Any]
    tables: tuple["Preset", ...] = ()  # beside the first


# For a further table. Their settings are laid over those of the season's first table.
TOTAL_OF_ALL = Preset(
    "total",
    N_("Total of all"),
    N_("Every session counts."),
    {"best_sessions": None, "best_per_game": False, "combine": "total"},
)
TABLE_PRESETS = (
    TOTAL_OF_ALL,
    Preset("best", N_("Best five"), N_("Your best five sessions count."), {"best_sessions": 5}),
    Preset("couples", N_("Couples"), N_("A line for each fixed couple."), {"lines": "couples"}),
    Preset(
        "average",
        N_("Averages"),
        N_("Ranked by average points a session."),
        {"best_sessions": None, "best_per_game": False, "combine": "average"},
    ),
)


PRESETS = (
    Preset(
        "every_match",
        N_("Every match counts"),
        N_("A point for a win and half for a draw, all season long. Suits any mix of games."),
        {},
    ),
    Preset(
        "grand_prix",
        N_("Grand prix"),
        N_("Points for your place in each session. Your best ten sessions count."),
        {"points_by": "place", "place_points": [10, 8, 6, 5, 4, 3, 2, 1], "best_sessions": 10},
    ),
    Preset(
        "card_club",
        N_("Card club"),
        N_("Game scores add up. Three times a season, an excused absence earns your average."),
        {"points_by": "score", "absence_percent": 100, "absence_limit": 3, "count_guests": False},
    ),
    Preset(
        "two_titles",
        N_("Card club with two titles"),
        N_(
            "Game scores add up. One table counts your best five sessions, and another all of them."
        ),
        {"points_by": "score", "best_sessions": 5},
        (TOTAL_OF_ALL,),
    ),
    Preset(
        "own_average",
        N_("Beat your own average"),
        N_(
            "Each session is a plus or a minus against your average, over ten turns. Suits sjoelen."
        ),
        {"points_by": "own_average", "turns": 10},
    ),
    Preset(
        "averages",
        N_("Come when you can"),
        N_("Ranked by average points a session, once you have been three times."),
        {"combine": "average", "least_sessions": 3},
    ),
    Preset(
        "keizer",
        N_("Keizer ladder"),
        N_("You play someone near you on the ladder. A win is worth more the higher they stand."),
        {"points_by": "ladder", "absence_percent": 33, "absence_limit": 5},
    ),
)
