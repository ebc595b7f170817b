"""What happened in a season, as the engine sees it. People and matches are their database ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from gameplugins.contract import Score
from league.engine.standings.entry_rounds import RoundKind

Counts = tuple[tuple[str, int], ...]  # each counter's name, with its figure
UNDECIDED = -1  # the outcome of a match that had no opponent, or that nobody won
UNPLACED = 0  # the rank of someone who competed with nobody


class PlayedRound(NamedTuple):
    """One round of one player, at the worth that its tournament gave it."""

    kind: RoundKind
    points: Fraction
    score: Fraction
    outcome: int  # AHEAD alone in first place, LEVEL sharing it, BEHIND, or UNDECIDED
    match: int | None = None
    side: int = 0
    place: int | None = None  # None after a forfeit or a resignation
    wins: Fraction | None = None  # in place of `outcome`, for a bye that is worth an average
    penalty: Score = 0  # a referee's points for this player alone, on top of `score`
    counters: Counts = ()  # their side's
    game: str = ""  # where it is not its tournament's
    has_figures: bool = True  # otherwise `score` only stands in for one


class Participation(NamedTuple):
    """One player's part in one tournament, or in a session's loose matches of one game."""

    tournament: int | None
    game: str
    low_wins: bool
    plays: tuple[PlayedRound, ...]
    entry: int = 0  # partners in a fixed pair share one, and so take one finishing place
    rank: int = 1  # in the tournament; only loaded for a season that goes by finishing place
    best_place: int = 1  # 2 where a bracket left its first place empty

    @property
    def games(self) -> set[str]:
        return {self.game, *(play.game for play in self.plays if play.game)}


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


@dataclass(frozen=True)
class Roster:
    """What the organiser has noted of the players, by player."""

    classes: Mapping[int, int] = field(default_factory=dict)  # 0 is the highest
    averages: Mapping[int, Fraction] = field(default_factory=dict)  # to start from, per turn


def without_loose_matches(meeting: Meeting) -> Meeting:
    """Empty if nothing else was played."""
    kept = {
        player: each._replace(outings=tuple(x for x in each.outings if x.tournament))
        for player, each in meeting.items()
    }
    played = any(play.match for each in kept.values() for x in each.outings for play in x.plays)
    return kept if played else {}
