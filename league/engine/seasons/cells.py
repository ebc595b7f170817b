"""One player's points for one session, with the terms that they are the sum of."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple


class TermReason(StrEnum):
    """Why a term is there. Its `figures` are named after each."""

    MATCH = "match"  # place
    RESIGNED = "resigned"
    UNDECIDED = "undecided"
    PENALTY = "penalty"
    SAT_OUT = "sat_out"
    MISSED_ROUND = "missed_round"
    FINISH = "finish"  # place, entries
    LADDER_MATCH = "ladder_match"  # the share of the opponents that was beaten, their mean value
    TURNED_UP = "turned_up"
    EXCUSED = "excused"
    EXCUSED_SHARE = "excused_share"  # percentage, the average or value that it is of
    EXCUSED_LOWEST = "excused_lowest"
    OWN_AVERAGE = "own_average"  # the average, the turns
    FIRST_AVERAGE = "first_average"  # likewise, where this session has to set it
    STARTING_AVERAGE = "starting_average"  # likewise
    SCORE = "score"
    COUNTED = "counted"
    OVER_LIMIT = "over_limit"  # the limit
    WORST = "worst"


EXCUSES = (TermReason.EXCUSED, TermReason.EXCUSED_SHARE, TermReason.EXCUSED_LOWEST)
AVERAGES = (TermReason.OWN_AVERAGE, TermReason.FIRST_AVERAGE, TermReason.STARTING_AVERAGE)


class CellTerm(NamedTuple):
    reason: TermReason
    points: Fraction
    game: str = ""  # empty for what belongs to no game
    match: int | None = None
    tournament: int | None = None
    figures: tuple[int | Fraction, ...] = ()


class Presence(StrEnum):
    PRESENT = "present"
    EXCUSED = "excused"
    ABSENT = "absent"


class SeasonCell(NamedTuple):
    presence: Presence
    terms: tuple[CellTerm, ...]
    points: Fraction
    dropped: bool = False
    dropped_games: frozenset[str] = frozenset()  # where the best of each game count

    @classmethod
    def of(cls, presence: Presence, terms: Iterable[CellTerm]) -> "SeasonCell":
        terms = tuple(terms)
        return cls(presence, terms, total(term.points for term in terms))

    @property
    def by_game(self) -> dict[str, Fraction]:
        games = dict.fromkeys(term.game for term in self.terms)
        return {game: total(t.points for t in self.terms if t.game == game) for game in games}

    def counts(self, term: CellTerm) -> bool:
        return not self.dropped and term.game not in self.dropped_games

    @property
    def counted(self) -> Fraction:
        if self.dropped or self.dropped_games:
            return total(term.points for term in self.terms if self.counts(term))
        return self.points


def total(figures: Iterable[Fraction | int]) -> Fraction:
    """As `sum`, but several times faster: it reduces once for each denominator."""
    numerators: dict[int, int] = {}
    for figure in figures:
        denominator = figure.denominator
        numerators[denominator] = numerators.get(denominator, 0) + figure.numerator
    first, *others = [Fraction(n, d) for d, n in numerators.items()] or [Fraction(0)]
    return sum(others, first)
