"""How a season's table is added up."""

from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from gameplugins.contract import N_, Exact, InvalidInput, _
from gameplugins.contract.values import Values
from league.engine.counters import counter_of
from league.engine.tiebreak_names import OR_A_COUNTER

MAX_PLACES = 200
MAX_SESSIONS = 1000
MAX_COUNTERS = 20

TIEBREAK_NAMES = {
    "wins": N_("Most wins"),
    "attended": N_("Most sessions played"),
    "best_session": N_("Best single session"),
}
CounterName = Annotated[str, Field(min_length=1, max_length=100)]
SeasonTiebreak = Annotated[Literal["wins", "attended", "best_session"], *OR_A_COUNTER]
POINTS_BY_NAMES = {
    "points": N_("Match points"),
    "wins": N_("Wins"),
    "score": N_("Game score"),
    "place": N_("Finishing place"),
    "ladder": N_("Keizer ladder"),
    "own_average": N_("Game score against the player's own average"),
    "counters": N_("The counters that are ticked"),
}


class SeasonSettings(Values):
    points_by: Literal["points", "wins", "score", "place", "ladder", "own_average", "counters"] = (
        Field(
            "points",
            title=N_("A session's points come from"),
            description=N_("Game scores can only be added up in a season of one game."),
            json_schema_extra={"x-labels": dict(POINTS_BY_NAMES)},
        )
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
    counters: tuple[CounterName, ...] = Field(
        (),
        max_length=MAX_COUNTERS,
        title=N_("Counters with a column"),
        description=N_("Each is added up over the whole season."),
    )
    by_class: bool = Field(True, title=N_("Players are ranked within their class"))
    count_bonuses: bool = Field(True, title=N_("Bonuses and penalties count"))
    count_guests: bool = Field(True, title=N_("Guests are in the table"))
    count_friendlies: bool = Field(
        True,
        title=N_("Loose matches count"),
        description=N_("Friendlies and other matches of a session that are in no tournament."),
    )
    lines: Literal["players", "couples"] = Field(
        "players",
        title=N_("The table has a line for"),
        json_schema_extra={
            "x-labels": {"players": N_("Each player"), "couples": N_("Each fixed couple")},
            "x-rare": True,
        },
    )
    absence_lowest: bool = Field(
        False,
        title=N_("An excused absence earns that session's lowest score"),
        description=N_("In place of fixed points or a percentage."),
        json_schema_extra={"x-rare": True},
    )
    turns: int = Field(
        1,
        ge=1,
        le=1000,
        title=N_("Turns in one score"),
        description=N_("Own averages are per turn. Enter 10 if you write down ten turns as one."),
        json_schema_extra={"x-rare": True},
    )
    average_sessions: int | None = Field(
        None,
        ge=1,
        le=MAX_SESSIONS,
        title=N_("Sessions that make a player's own average"),
        description=N_("Their latest ones. Left empty, all their earlier ones in this season."),
        json_schema_extra={"x-rare": True},
    )
    fixed_average: bool = Field(
        False,
        title=N_("A starting average holds for the whole season"),
        description=N_("Otherwise it is used only until the player has a score."),
        json_schema_extra={"x-rare": True},
    )

    @property
    def counters_used(self) -> list[str]:
        return list(dict.fromkeys([*self.counters, *filter(None, map(counter_of, self.tiebreaks))]))

    @property
    def adds_scores(self) -> bool:
        return self.points_by in ("score", "own_average")

    @field_validator("place_points")
    @classmethod
    def _points_fall_by_place(
        cls, points: tuple[Fraction, ...] | None
    ) -> tuple[Fraction, ...] | None:
        if points and any(better < worse for better, worse in pairwise(points)):
            raise InvalidInput(_("A lower place can't be worth more. Start with first place."))
        return points or None

    @field_validator("tiebreaks", "counters")
    @classmethod
    def _each_once(cls, keys: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(keys))

    @model_validator(mode="after")
    def _settings_agree(self) -> Self:
        if self.absence_points is not None and self.absence_percent is not None:
            message = _("Give fixed points or a percentage for an absence, not both.")
            raise InvalidInput(message, "absence_percent")
        if self.absence_lowest and (self.absence_points, self.absence_percent) != (None, None):
            message = _("Empty the points and the percentage for an absence, or untick this.")
            raise InvalidInput(message, "absence_lowest")
        if self.absence_lowest and self.points_by == "ladder":
            message = _("On a ladder, give fixed points or a percentage for an absence.")
            raise InvalidInput(message, "absence_lowest")
        if self.points_by == "counters" and not self.counters:
            message = _("Tick a counter to add up. Only a game that has counters offers them.")
            raise InvalidInput(message, "points_by")
        if self.best_per_game and self.best_sessions is None:
            raise InvalidInput(_("Say how many sessions of each game count."), "best_sessions")
        if self.best_per_game and self.combine == "average":
            raise InvalidInput(_("An average can't be taken game by game."), "combine")
        if self.points_by == "ladder" and (self.best_sessions or self.combine != "total"):
            message = _("On a ladder every session counts, and they are added up.")
            raise InvalidInput(message, "best_sessions" if self.best_sessions else "combine")
        return self
