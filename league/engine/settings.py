"""The settings that any stage takes. Each format adds its own."""

from typing import Any, Literal

from pydantic import Field

from gameplugins.contract import N_, Exact
from gameplugins.contract.values import Values

MAX_ENTRIES = 4096

Tiebreak = Literal[
    "wins",
    "head_to_head",
    "score_difference",
    "score_for",
    "score_against",
    "buchholz",
    "buchholz_cut1",
    "buchholz_median",
    "sonneborn_berger",
    "progressive",
    "opponents_win_rate",
    "lot",
]


class StandingsSettings(Values):
    rank_by: Literal["points", "score"] = Field("points", title=N_("Rank by"))
    placing_points: tuple[Exact, ...] | None = Field(None, title=N_("Points by place"))
    score_cap: Exact | None = Field(None, title=N_("Most that one match counts"))
    bye_points: Exact | None = Field(None, title=N_("Points for a bye"))
    bye_score: Exact | None = Field(None, title=N_("Game score for a bye"))
    forfeit_score: tuple[Exact, Exact] | None = Field(None, title=N_("Game scores for a forfeit"))
    tiebreaks: tuple[Tiebreak, ...] = Field((), title=N_("Tie-breaks"))


class StageSettings(StandingsSettings):
    advance: int | None = Field(None, ge=1, le=MAX_ENTRIES, title=N_("How many go on"))
    options: dict[str, Any] = Field(default_factory=dict, title=N_("Game options for this stage"))
    round_minutes: int | None = Field(None, ge=1, le=1440, title=N_("Minutes a round"))
    first_table: int = Field(1, ge=1, le=10_000, title=N_("First table number"))
