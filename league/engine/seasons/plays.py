"""From the lines of a tournament's ledger to the rounds that a season adds up."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from gameplugins.contract import Score
from league.engine.records import Record
from league.engine.seasons.records import UNDECIDED, Counts, PlayedRound
from league.engine.standings.entry_rounds import EntryRound, RoundKind
from league.engine.standings.ledger import Ledger
from league.engine.standings_settings import StandingsSettings


def with_every_score(record: Record, settings: StandingsSettings) -> Ledger:
    """Ranking by score fills in the gaps, or arriving late or giving only places could pay."""
    return Ledger(record, settings.model_copy(update={"rank_by": "score"}))


def play_maker(ledger: Ledger) -> Callable[[EntryRound, int, Score, Counts], PlayedRound]:
    exact = cache(Fraction)  # most figures recur, which also keeps the cached season small
    point_unit, score_unit = ledger.worth.point_unit, ledger.worth.score_unit

    def play_of(line: EntryRound, side: int, penalty: Score, counters: Counts) -> PlayedRound:
        points, score = exact(line.points, point_unit), exact(line.score, score_unit)
        # A season pays for a bye, and a free round is to earn nothing.
        kind = RoundKind.MISSED if ledger.is_free_round(line) else line.kind
        return PlayedRound(
            kind,
            points,
            score,
            UNDECIDED if line.sides == 1 else line.outcome,
            line.match,
            side,
            line.place,
            line.wins,
            penalty,
            counters,
            has_figures=line.has_figures,
        )

    return play_of
