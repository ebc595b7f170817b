"""The tie-breaks. Each is a sum of terms, which the table adds up and the working lists."""

from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from hashlib import sha256
from itertools import accumulate
from math import lcm
from operator import mul
from typing import Literal

from gameplugins.contract import Score
from league.engine.counters import MOST, counter_of
from league.engine.standings.entry_rounds import AHEAD, EntryRound, EntryRounds, RoundKind
from league.engine.standings.ledger import Ledger
from league.engine.standings.table_share import TableShares
from league.engine.standings_settings import ByeWorth

Level = Mapping[int, Set[int]]  # for each entry, all who are level with it, itself included


@dataclass(frozen=True, slots=True)
class Measure:
    """One tie-break, set up for one ledger."""

    terms: Callable[[EntryRounds], Sequence[Score]]  # one for each line, or as `per` says
    unit: int
    sign: int = 1  # multiplied by this, more is better
    drop_lowest: bool = False
    drop_highest: bool = False
    averaged: bool = False  # the mean of the terms
    per: Literal["line", "round", "entry"] = "line"
    # Picks the opponents that count.
    counts: Callable[[EntryRounds, EntryRound], Sequence[int]] | None = None
    level: Level | None = None  # where that depends on the tie-breaks before this one

    def value(self, account: EntryRounds) -> Score:
        terms = self.terms(account)
        total = sum(terms)
        if self.averaged:
            return Fraction(total, len(terms)) if terms else 0
        if self.drop_lowest:
            total -= sum([terms[index] for index in self.dropped(terms)])
        return total

    def dropped(self, terms: Sequence[Score]) -> set[int]:
        if not (self.drop_lowest and terms):
            return set()
        order = sorted(range(len(terms)), key=terms.__getitem__)
        return {order[0], order[-1]} if self.drop_highest else {order[0]}


def _wins(ledger: Ledger) -> Measure:
    def terms(account: EntryRounds) -> list[int]:
        return [int(line.outcome == AHEAD and line.match is not None) for line in account.lines]

    return Measure(terms, unit=1)


def level_on(figures: Mapping[int, Hashable]) -> Level:
    groups: dict[Hashable, set[int]] = {}
    level = {entry: groups.setdefault(figure, set()) for entry, figure in figures.items()}
    for entry, group in level.items():
        group.add(entry)
    return level


def rivals_in(level: Level, account: EntryRounds, line: EntryRound) -> list[int]:
    return [each for each in line.opponents if each in level[account.entry]]


def points_among(ledger: Ledger, level: Level) -> Measure:
    half_win = ledger.worth.win // 2

    def terms(account: EntryRounds) -> list[int]:
        rivals = level[account.entry]
        found = []
        for line in account.lines:
            points = 0
            for index, opponent in enumerate(line.opponents):
                if opponent not in rivals:
                    continue
                if line.sides == 2:
                    points = line.points
                else:  # a larger table is a duel with each rival at it
                    points += half_win * line.halves[index]
            found.append(points)
        return found

    return Measure(terms, ledger.worth.point_unit, counts=partial(rivals_in, level))


def _head_to_head(ledger: Ledger) -> Measure:
    totals = {entry: ledger.merit(account) for entry, account in ledger.accounts.items()}
    return points_among(ledger, level_on(totals))


def _score_difference(ledger: Ledger) -> Measure:
    def terms(account: EntryRounds) -> list[Score]:
        return [ledger.sign * (line.own_score - line.against) for line in account.lines]

    return Measure(terms, ledger.worth.score_unit)


def _score_for(ledger: Ledger) -> Measure:
    def terms(account: EntryRounds) -> list[Score]:
        return [line.own_score for line in account.lines]

    return Measure(terms, ledger.worth.score_unit, ledger.sign)


def _score_against(ledger: Ledger) -> Measure:
    def terms(account: EntryRounds) -> list[Score]:
        return [line.against for line in account.lines]

    return Measure(terms, ledger.worth.score_unit, -ledger.sign)


def _buchholz(ledger: Ledger, *, drop_lowest: bool = False, drop_highest: bool = False) -> Measure:
    points, unit = _points_to_average(ledger)

    def terms(account: EntryRounds) -> list[Score]:
        own = points[account.entry]
        return _by_opponents(ledger, account, partial(_mean_of, points), lambda line: own)

    return Measure(terms, unit, drop_lowest=drop_lowest, drop_highest=drop_highest)


def _buchholz_less_partners(ledger: Ledger) -> Measure:
    points = {entry: account.points for entry, account in ledger.accounts.items()}

    def terms(account: EntryRounds) -> list[Score]:
        def against(line: EntryRound) -> int:
            partners = sum(map(points.__getitem__, line.side)) - account.points
            return sum(map(points.__getitem__, line.opponents)) - partners

        return _by_opponents(ledger, account, against, lambda line: account.points)

    return Measure(terms, ledger.worth.point_unit)


def _sonneborn_berger(ledger: Ledger) -> Measure:
    points, unit = _points_to_average(ledger)

    def against(line: EntryRound) -> int:
        earned = map(mul, map(points.__getitem__, line.opponents), line.halves)
        return sum(earned) // (len(line.halves) or 1)

    def terms(account: EntryRounds) -> list[Score]:
        own = points[account.entry]
        return _by_opponents(ledger, account, against, lambda line: own * line.outcome)

    return Measure(terms, unit * AHEAD)


def _progressive(ledger: Ledger) -> Measure:
    def terms(account: EntryRounds) -> list[int]:
        gained = dict.fromkeys(ledger.rounds, 0)
        for line in account.lines:
            gained[line.round] += line.points
        return list(accumulate(gained.values()))

    return Measure(terms, ledger.worth.point_unit, per="round")


def _opponents_win_rate(ledger: Ledger) -> Measure:
    accounts = ledger.accounts.values()
    matches = lcm(*{account.played or 1 for account in accounts})
    unit = 2 * matches * ledger.worth.opponents
    rates = {
        account.entry: unit * (2 * account.wins + account.draws) // (2 * account.played or 1)
        for account in accounts
    }

    def terms(account: EntryRounds) -> list[Score]:
        own = rates[account.entry]
        against = partial(_mean_of, rates)
        return _by_opponents(ledger, account, against, lambda line: own, averaged=True)

    return Measure(terms, unit, averaged=True)


def _table_share(ledger: Ledger) -> Measure:
    return Measure(TableShares(ledger).terms, unit=1, sign=ledger.sign)


def _lot(ledger: Ledger) -> Measure:
    """Drawn by place in the seeding, so a late entry leaves the order of the others alone."""
    tickets = {
        entry: sha256(f"lot:{position}:{ledger.record.seed}".encode()).digest()
        for position, entry in enumerate(ledger.record.entries)
    }
    numbers = {entry: n for n, entry in enumerate(sorted(tickets, key=tickets.__getitem__), 1)}
    return Measure(lambda account: [numbers[account.entry]], unit=1, per="entry")


def _points_to_average(ledger: Ledger) -> tuple[dict[int, int], int]:
    """Everyone's points, in a unit that keeps the mean over a table's opponents whole."""
    factor = ledger.worth.opponents
    points = {entry: account.points * factor for entry, account in ledger.accounts.items()}
    return points, ledger.worth.point_unit * factor


def _mean_of(figures: Mapping[int, int], line: EntryRound) -> int:
    """Each round counts as one opponent: the mean of those met."""
    return sum(map(figures.__getitem__, line.opponents)) // (len(line.opponents) or 1)


def _by_opponents(
    ledger: Ledger,
    account: EntryRounds,
    against_others: Callable[[EntryRound], int],
    against_itself: Callable[[EntryRound], int],
    *,
    averaged: bool = False,
) -> list[Score]:
    """A term for each line.

    A round without an opponent adds nothing, or a free win would outrank one that was fought for.
    Where it is to be neither a gain nor a loss, it takes the mean of the other terms.
    """
    lines = account.lines
    if ledger.settings.keeps_old_rules:  # there the entry stood in for the missing opponent
        return [
            against_others(line) if line.kind.is_contested else against_itself(line)
            for line in lines
        ]
    met = {
        index: against_others(line)
        for index, line in enumerate(lines)
        if line.kind.is_contested or line.kind is RoundKind.WALKOVER
    }
    if len(met) == len(lines):
        return list(met.values())
    mean = Fraction(sum(met.values()), len(met) or 1)
    sits_out = ledger.settings.bye_worth is ByeWorth.AVERAGE
    return [
        met.get(index, mean if averaged or (sits_out and line.kind is RoundKind.BYE) else 0)
        for index, line in enumerate(lines)
    ]


MEASURES: dict[str, Callable[[Ledger], Measure]] = {
    "wins": _wins,
    "head_to_head": _head_to_head,
    "score_difference": _score_difference,
    "score_for": _score_for,
    "score_against": _score_against,
    "buchholz": _buchholz,
    "buchholz_cut1": partial(_buchholz, drop_lowest=True),
    "buchholz_median": partial(_buchholz, drop_lowest=True, drop_highest=True),
    "sonneborn_berger": _sonneborn_berger,
    "progressive": _progressive,
    "opponents_win_rate": _opponents_win_rate,
    "buchholz_less_partners": _buchholz_less_partners,
    "table_share": _table_share,
    "lot": _lot,
}


def measure_of(key: str, ledger: Ledger) -> Measure:
    if counter := counter_of(key):
        return Measure(partial(ledger.counts, counter), 1, 1 if key.startswith(MOST) else -1)
    return MEASURES[key](ledger)
