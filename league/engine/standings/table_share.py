"""Each side's share of its table's score, which compares games that score on different scales."""

from fractions import Fraction

from gameplugins.contract import Score
from league.engine.records import Result
from league.engine.standings.entry_rounds import EntryRounds, RoundKind
from league.engine.standings.ledger import Ledger


class TableShares:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._shares = {result.match: _shares_at(result) for result in ledger.record.results}

    def terms(self, account: EntryRounds) -> list[Score]:
        """A round that the entry gave up counts as the worst, and any other gap as its average."""
        ledger, lines = self._ledger, account.lines
        played = {
            index: self._shares[line.match][account.entry]
            for index, line in enumerate(lines)
            if line.kind is RoundKind.PLAYED and line.match is not None
        }
        even = Fraction(1, ledger.worth.largest)
        average = Fraction(sum(played.values()), len(played)) if played else even
        worst = 0 if ledger.sign > 0 else 1
        given_up = (RoundKind.FORFEIT, RoundKind.RESIGNED, RoundKind.MISSED)
        return [
            played.get(index, worst if line.kind in given_up else average)
            for index, line in enumerate(lines)
        ]


def _shares_at(result: Result) -> dict[int, Fraction]:
    """By entry. Less than nothing counts as nothing, and a table with no score is split evenly."""
    present = [side for side in result.sides if not side.forfeited]
    scores = [max(side.total or 0, 0) for side in present]
    whole, others = sum(scores), len(present) - 1
    shares = [Fraction(score, whole) if whole else Fraction(1, len(present)) for score in scores]
    if result.is_turned and others:  # these too add up to 1
        shares = [(1 - share) / others for share in shares]
    return {x: share for side, share in zip(present, shares, strict=True) for x in side.entries}
