"""The table of standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from gameplugins.contract import Score
from league.engine.records import Record
from league.engine.standings.among_tied import AMONG_TIED
from league.engine.standings.entry_rounds import EntryRounds
from league.engine.standings.ledger import Ledger
from league.engine.standings.tiebreaks import Measure, level_on, measure_of
from league.engine.standings_settings import StandingsSettings

PLAYED = "played"  # decides between level entries before any tie-break


@dataclass(frozen=True, slots=True)
class StandingsRow:
    rank: int  # level entries share one: 1, 2, 2, 4
    entry: int
    played: int  # wins + draws + losses: forfeits count, byes don't
    wins: int
    draws: int
    losses: int
    byes: int
    points: Fraction
    score: Fraction
    against: Fraction
    tiebreaks: dict[str, Fraction]  # in the organiser's order
    decided_by: str | None  # "points", "score", `PLAYED` or a tie-break; None if level or last
    merit: Fraction  # what it is ranked by, turned so that more is better
    points_per_match: Fraction = Fraction(0)  # byes left out, to compare groups of any size
    merit_per_match: Fraction | None = None  # the same for `merit`; None under the old rules
    contested: int = 0  # of `played`, those that nobody won or lost by staying away
    has_no_score: bool = False  # its matches have only places, so its `score` of 0 means nothing
    deducted: Fraction = Fraction(0)  # already taken off what it is ranked by
    counters: dict[str, int] = field(default_factory=dict)

    @property
    def known_score(self) -> Fraction | None:
        return None if self.has_no_score else self.score

    @property
    def turned_up(self) -> bool:
        return bool(self.contested or self.wins or self.draws)


def standings(record: Record, settings: StandingsSettings) -> tuple[StandingsRow, ...]:
    """Best first. Level entries stay in seed order."""
    ledger = Ledger(record, settings)
    return rows_of(ledger, *measured(ledger))


def measured(ledger: Ledger) -> tuple[dict[str, Measure], list[list[Score]]]:
    """The tie-breaks in order, and all that each account is ranked by, with more being better."""
    accounts, names = ledger.accounts.values(), ledger.settings.tiebreaks
    measures = {name: measure_of(name, ledger) for name in names if name not in AMONG_TIED}
    old_rules = ledger.settings.keeps_old_rules
    # Entry by entry, not tie-break by tie-break: a large field's lines outgrow the CPU's cache.
    keys = [
        [
            ledger.merit(account),
            old_rules or _part_taken(account),
            *[each.sign * each.value(account) for each in measures.values()],
        ]
        for account in accounts
    ]
    for position, name in enumerate(names, start=2):
        if name in AMONG_TIED:
            so_far = {
                entry: (entry in ledger.record.disqualified, *key[:position])
                for entry, key in zip(ledger.accounts, keys, strict=True)
            }
            measure = measures[name] = AMONG_TIED[name](ledger, level_on(so_far))
            for account, key in zip(accounts, keys, strict=True):
                key.insert(position, measure.sign * measure.value(account))
    return {name: measures[name] for name in names}, keys


def rows_of(
    ledger: Ledger, measures: Mapping[str, Measure], keys: Sequence[list[Score]]
) -> tuple[StandingsRow, ...]:
    accounts, old_rules = list(ledger.accounts.values()), ledger.settings.keeps_old_rules
    order = sorted(range(len(accounts)), key=keys.__getitem__, reverse=True)
    ranked = [keys[index] for index in order]

    criteria = (ledger.settings.rank_by, PLAYED, *measures)
    point_unit, score_unit = ledger.worth.point_unit, ledger.worth.score_unit
    merit_unit = point_unit if ledger.settings.rank_by == "points" else score_unit
    exact = cache(Fraction)  # most figures recur, and reducing a fraction is slow
    rows = []
    for position, rank in enumerate(shared_ranks(ranked)):
        account = accounts[order[position]]
        merit, _part, *figures = key = ranked[position]
        next_key = ranked[min(position + 1, len(ranked) - 1)]
        rows.append(
            StandingsRow(
                rank=rank,
                entry=account.entry,
                played=account.played,
                wins=account.wins,
                draws=account.draws,
                losses=account.losses,
                byes=account.byes,
                points=exact(account.points, point_unit),
                score=exact(account.score, score_unit),
                against=exact(account.against, score_unit),
                tiebreaks={
                    name: exact(measure.sign * figure, measure.unit)
                    for (name, measure), figure in zip(measures.items(), figures, strict=True)
                },
                decided_by=_first_difference(criteria, key, next_key),
                merit=exact(merit, merit_unit),
                points_per_match=exact(
                    account.points - account.bye_points, point_unit * (account.played or 1)
                ),
                merit_per_match=None
                if old_rules
                else exact(_merit_in_matches(ledger, account), merit_unit * (account.played or 1)),
                contested=account.contested,
                has_no_score=account.has_no_score,
                deducted=account.deducted,
                counters={x: sum(ledger.counts(x, account)) for x in ledger.record.counters},
            )
        )
    return tuple(rows)


def _part_taken(account: EntryRounds) -> int:
    """Playing beats turning up for a walkover, which beats having had no match at all."""
    # An entry without any lines is still at its first table.
    if account.contested or not account.lines:
        return 2
    return 1 if account.wins or account.draws else 0


def _merit_in_matches(ledger: Ledger, account: EntryRounds) -> Score:
    if ledger.settings.rank_by == "points":
        return account.points - account.bye_points
    scored = ledger.sign * sum(line.own_score for line in account.matches)
    return scored - ledger.worth.score(account.deducted)


def _first_difference(
    criteria: Sequence[str], ours: Sequence[Score], theirs: Sequence[Score]
) -> str | None:
    for criterion, our, their in zip(criteria, ours, theirs, strict=True):
        if our != their:
            return criterion
    return None


def shared_ranks(keys: Sequence[object]) -> list[int]:
    """For keys that are already in order, with equal ones sharing a rank: 1, 2, 2, 4."""
    ranks: list[int] = []
    for index, key in enumerate(keys):
        ranks.append(ranks[-1] if index and key == keys[index - 1] else index + 1)
    return ranks
