"""How a season's table is added up, and the usual ways of doing it."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from gameplugins.contract import N_, Exact, InvalidInput, _
from gameplugins.contract.values import Values

MAX_PLACES = 200
MAX_SESSIONS = 1000

SeasonTiebreak = Literal["wins", "attended", "best_session"]
TIEBREAK_NAMES = {
    "wins": N_("Most wins"),
    "attended": N_("Most sessions played"),
    "best_session": N_("Best single session"),
}
POINTS_BY_NAMES = {
    "points": N_("Match points"),
    "wins": N_("Wins"),
    "score": N_("Game score"),
    "place": N_("Finishing place"),
    "ladder": N_("Keizer ladder"),
}


class SeasonSettings(Values):
    points_by: Literal["points", "wins", "score", "place", "ladder"] = Field(
        "points",
        title=N_("A session's points come from"),
        description=N_("Game scores can only be added up in a season of one game."),
        json_schema_extra={"x-labels": dict(POINTS_BY_NAMES)},
    )
    place_points: tuple[Exact, ...] | None = Field(
        None,
        max_length=MAX_PLACES,
        title=N_("Points by finishing place"),
        description=N_(
            "First place first; places past the list get 0, and tied places share theirs. "
            "Left empty, points run evenly from 1 to 0."
        ),
    )
    attendance_points: Exact = Field(
        Fraction(0),
        title=N_("Points for turning up"),
        description=N_("Added to every session that a player attends."),
    )
    combine: Literal["total", "average"] = Field(
        "total",
        title=N_("Rank by"),
        description=N_("An average suits a club where not everyone can come every week."),
        json_schema_extra={
            "x-labels": {"total": N_("The total"), "average": N_("The average per session")}
        },
    )
    best_sessions: int | None = Field(
        None,
        ge=1,
        le=MAX_SESSIONS,
        title=N_("Sessions that count"),
        description=N_("Each player's best ones. Left empty, they all count."),
    )
    best_per_game: bool = Field(
        False,
        title=N_("Take the best sessions of each game"),
        description=N_("Otherwise a session's games are added up first."),
    )
    least_sessions: int = Field(
        0,
        ge=0,
        le=MAX_SESSIONS,
        title=N_("Sessions needed to be ranked"),
        description=N_("Whoever has attended fewer is listed below the others, without a rank."),
    )
    absence_points: Exact | None = Field(
        None,
        title=N_("Points for an excused absence"),
        description=N_("A fixed number. Give this or a percentage, or neither."),
    )
    absence_percent: int | None = Field(
        None,
        ge=0,
        le=200,
        title=N_("Percentage for an excused absence"),
        description=N_("Of the player's own average; on a ladder, of their own value."),
    )
    absence_limit: int | None = Field(
        None,
        ge=0,
        le=MAX_SESSIONS,
        title=N_("Excused absences that earn points"),
        description=N_("For each player in the season. Left empty, there is no limit."),
    )
    sit_out_points: Exact | None = Field(
        None,
        title=N_("Points for sitting out a round"),
        description=N_(
            "Left empty, it is worth what the tournament gave for it; "
            "on a ladder, the player's own value."
        ),
    )
    ladder_top: int | None = Field(
        None,
        ge=2,
        le=100_000,
        title=N_("Value of the top of the ladder"),
        description=N_(
            "Each rung is worth one less. Left empty, one and a half times the number of players."
        ),
    )
    tiebreaks: tuple[SeasonTiebreak, ...] = Field(
        (),
        title=N_("Tie-breaks"),
        description=N_("Tried in this order. Players who are still level share a rank."),
        json_schema_extra={"x-labels": dict(TIEBREAK_NAMES)},
    )
    count_guests: bool = Field(True, title=N_("Guests are in the table"))
    count_friendlies: bool = Field(
        True,
        title=N_("Loose matches count"),
        description=N_("Friendlies and other matches of a session that are in no tournament."),
    )

    @field_validator("place_points")
    @classmethod
    def _points_fall_by_place(
        cls, points: tuple[Fraction, ...] | None
    ) -> tuple[Fraction, ...] | None:
        if points and any(better < worse for better, worse in pairwise(points)):
            raise InvalidInput(_("A lower place can't be worth more. Start with first place."))
        return points or None

    @field_validator("tiebreaks")
    @classmethod
    def _each_once(cls, keys: tuple[SeasonTiebreak, ...]) -> tuple[SeasonTiebreak, ...]:
        return tuple(dict.fromkeys(keys))

    @model_validator(mode="after")
    def _settings_agree(self) -> Self:
        if self.absence_points is not None and self.absence_percent is not None:
            message = _("Give fixed points or a percentage for an absence, not both.")
            raise InvalidInput(message, "absence_percent")
        if self.best_per_game and self.best_sessions is None:
            raise InvalidInput(_("Say how many sessions of each game count."), "best_sessions")
        if self.best_per_game and self.combine == "average":
            raise InvalidInput(_("An average can't be taken game by game."), "combine")
        if self.points_by == "ladder" and (self.best_sessions or self.combine != "total"):
            message = _("On a ladder every session counts, and they are added up.")
            raise InvalidInput(message, "best_sessions" if self.best_sessions else "combine")
        return self


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    description: str
    settings: dict[str, Any]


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
        N_("Points for your place on the night. Your best ten nights count."),
        {"points_by": "place", "place_points": [10, 8, 6, 5, 4, 3, 2, 1], "best_sessions": 10},
    ),
    Preset(
        "card_club",
        N_("Card club"),
        N_("Game scores add up. Three times a season, an excused absence earns your average."),
        {"points_by": "score", "absence_percent": 100, "absence_limit": 3, "count_guests": False},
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
