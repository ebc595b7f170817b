"""How one entry's figures came about, as plain data for a page."""

from dataclasses import dataclass
from fractions import Fraction

from league.engine.records import Record, Result
from league.engine.standings.entry_rounds import EntryRound, EntryRounds, RoundKind, ScoreBasis
from league.engine.standings.ledger import Ledger
from league.engine.standings.table import PLAYED, StandingsRow, measured, rows_of
from league.engine.standings.tiebreaks import Measure
from league.engine.standings_settings import StandingsSettings


@dataclass(frozen=True, slots=True)
class RoundWorking:
    round: int
    kind: RoundKind
    match: int | None
    partners: tuple[int, ...]
    opponents: tuple[int, ...]
    place: int | None
    points: Fraction
    total: Fraction | None  # as on the scoresheet
    score: Fraction  # as counted
    against: Fraction
    basis: ScoreBasis  # why `score` is what it is
    penalty: Fraction = Fraction(0)  # the part of `score` that a referee gave this entry alone

    @property
    def has_places_only(self) -> bool:
        return self.kind is RoundKind.PLAYED and self.total is None


@dataclass(frozen=True, slots=True)
class TiebreakTerm:
    round: int
    kind: RoundKind | None  # None for a running total
    opponents: tuple[int, ...]  # none in a round that was not played
    value: Fraction
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class TiebreakWorking:
    key: str
    value: Fraction
    terms: tuple[TiebreakTerm, ...]  # none for the lot
    averaged: bool  # the value is the mean of the terms, and not the sum of those kept
    level_with: tuple[int, ...] | None = None  # where only the matches against these count


@dataclass(frozen=True, slots=True)
class Comparison:
    """Against a neighbour in the table. Where the two are level, only `entry` is set."""

    entry: int
    decided_by: str | None = None
    ours: Fraction | None = None
    theirs: Fraction | None = None


@dataclass(frozen=True, slots=True)
class Working:
    row: StandingsRow
    rounds: tuple[RoundWorking, ...]
    tiebreaks: tuple[TiebreakWorking, ...]
    above: Comparison | None
    below: Comparison | None


def explain(record: Record, settings: StandingsSettings, entry: int) -> Working:
    """Raises `KeyError` for an entry that is not in the record."""
    ledger = Ledger(record, settings)
    account = ledger.accounts[entry]
    measures, keys = measured(ledger)
    rows = rows_of(ledger, measures, keys)
    index = [row.entry for row in rows].index(entry)
    row = rows[index]
    above = rows[index - 1] if index else None
    below = rows[index + 1] if index + 1 < len(rows) else None
    results = {result.match: result for result in record.results}
    return Working(
        row=row,
        rounds=tuple(_round(ledger, entry, line, results) for line in account.lines),
        tiebreaks=tuple(
            TiebreakWorking(
                key,
                row.tiebreaks[key],
                _terms(ledger, each, account),
                each.averaged,
                None if each.level is None else tuple(sorted(each.level[entry] - {entry})),
            )
            for key, each in measures.items()
        ),
        above=_compare(row, above, above.decided_by) if above else None,
        below=_compare(row, below, row.decided_by) if below else None,
    )


def _round(
    ledger: Ledger, entry: int, line: EntryRound, results: dict[int, Result]
) -> RoundWorking:
    sides = () if line.match is None else results[line.match].sides
    side = next((side for side in sides if entry in side.entries), None)
    total = side.total if side and line.kind is RoundKind.PLAYED else None
    return RoundWorking(
        round=line.round,
        kind=line.kind,
        match=line.match,
        partners=tuple(each for each in line.side if each != entry),
        opponents=line.opponents,
        place=line.place,
        points=Fraction(line.points, ledger.worth.point_unit),
        total=None if total is None else Fraction(total),
        score=Fraction(line.own_score, ledger.worth.score_unit),
        against=Fraction(line.against, ledger.worth.score_unit),
        basis=line.basis,
        penalty=Fraction(line.penalty, ledger.worth.score_unit),
    )


def _terms(ledger: Ledger, measure: Measure, account: EntryRounds) -> tuple[TiebreakTerm, ...]:
    if measure.per == "entry":
        return ()
    values = [Fraction(term, measure.unit) for term in measure.terms(account)]
    if measure.per == "round":
        return tuple(
            TiebreakTerm(n, None, (), v) for n, v in zip(ledger.rounds, values, strict=True)
        )
    dropped = measure.dropped(values)
    terms = []
    for index, line in enumerate(account.lines):
        if measure.counts is None:
            opponents = line.opponents if line.kind.is_contested else ()
        elif not (opponents := tuple(measure.counts(account, line))):
            continue
        terms.append(
            TiebreakTerm(line.round, line.kind, opponents, values[index], index in dropped)
        )
    return tuple(terms)


def _compare(ours: StandingsRow, theirs: StandingsRow, key: str | None) -> Comparison:
    if key is None:
        return Comparison(theirs.entry)
    return Comparison(theirs.entry, key, _figure(ours, key), _figure(theirs, key))


def _figure(row: StandingsRow, key: str) -> Fraction:
    own = {"points": row.points, "score": row.score, PLAYED: Fraction(row.contested)}
    return (own | row.tiebreaks)[key]
