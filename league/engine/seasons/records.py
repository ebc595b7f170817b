"""What happened in a season, as the engine sees it. People and matches are their database ids."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gameplugins.contract import Score
from league.engine.standings.entry_rounds import RoundKind


class PlayedRound(NamedTuple):
    """One round of one player, at the worth that its tournament gave it."""

    kind: RoundKind
    points: Fraction
    score: Fraction
    outcome: int  # AHEAD alone in first place, LEVEL sharing it, or BEHIND
    match: int | None = None
    side: int = 0
    place: int | None = None  # None after a forfeit
    wins: Fraction | None = None  # in place of `outcome`, for a bye that is worth an average
    penalty: Score = 0  # a referee's points for this player alone, on top of `score`


class Participation(NamedTuple):
    """One player's part in one tournament, or in a session's loose matches of one game."""

    tournament: int | None
    game: str
    low_wins: bool
    plays: tuple[PlayedRound, ...]
    entry: int = 0  # partners in a fixed pair share one, and so take one finishing place
    rank: int = 1  # in the tournament; only loaded for a season that goes by finishing place
    best_place: int = 1  # 2 where a bracket left its first place empty


class Turnout(NamedTuple):
    """One player's session. Without outings, they were excused or only came along."""

    outings: tuple[Participation, ...] = ()
    excused: bool = False
    guest: bool = False


Meeting = Mapping[int, Turnout]  # a session in which something was played, by player


@dataclass(frozen=True, slots=True)
class Bonus:
    player: int
    points: Fraction
    after: int  # it counts in the table after this many sessions, and from then on
    id: int = 0
