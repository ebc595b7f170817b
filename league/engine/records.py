"""What has been played, as the engine sees it. Entries and matches are their database ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from gameplugins.contract import Direction, Score


@dataclass(frozen=True, slots=True)
class SideResult:
    entries: tuple[int, ...]  # more than one where partners were drawn
    total: Score | None  # None when the match was not played, or has only places
    place: int  # level sides share one: 1, 1, 3
    forfeited: bool = False
    resigned: bool = False  # it forfeited by giving up, so the totals are those reached by then


@dataclass(frozen=True, slots=True)
class Result:
    """A confirmed match. At a larger table, the others may play on after one side forfeits."""

    match: int
    round: int
    sides: tuple[SideResult, ...]
    places_only: bool = False  # it was played, but nobody wrote down the figures
    penalties: tuple[tuple[int, Score], ...] = ()  # a referee's points for one entry of a side
    is_turned: bool = False  # its game is won the other way round than the stage's


@dataclass(frozen=True, slots=True)
class ByeResult:
    entry: int
    round: int
    points: Fraction | None = None  # an organiser's award; None takes the stage's `bye_points`


@dataclass(frozen=True, slots=True)
class Record:
    """Everything that one table of standings derives from."""

    entries: tuple[int, ...]  # in seed order, withdrawn ones too
    results: tuple[Result, ...]
    byes: tuple[ByeResult, ...]
    rounds: tuple[int, ...]  # the numbers of the rounds that have no match still out
    direction: Direction
    seed: str  # for the `lot` tie-break
    disqualified: frozenset[int] = frozenset()  # they end up last, and so are level with nobody
    deductions: tuple[tuple[int, Fraction], ...] = ()  # entries, and what is taken off their merit
    # By counter, then by entry and match.
    counters: Mapping[str, Mapping[tuple[int, int], int]] = field(default_factory=dict)
