"""The tie-breaks that count only the matches among entries that are still level."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from functools import partial

from gameplugins.contract import Score
from league.engine.standings.entry_rounds import LEVEL, EntryRound, EntryRounds
from league.engine.standings.ledger import Ledger
from league.engine.standings.tiebreaks import Level, Measure, points_among, rivals_in


def _difference(ledger: Ledger, level: Level) -> Measure:
    def margin(account: EntryRounds, line: EntryRound) -> Score:
        rivals = rivals_in(level, account, line)
        if rivals and line.sides == 2:
            return line.own_score - line.against
        # A larger table is a duel with each rival at it.
        theirs = (other for each in rivals for other in ledger.accounts[each].lines)
        return sum(
            line.own_score - other.own_score for other in theirs if other.match == line.match
        )

    def terms(account: EntryRounds) -> list[Score]:
        return [ledger.sign * margin(account, line) for line in account.lines]

    return Measure(terms, ledger.worth.score_unit, counts=partial(rivals_in, level), level=level)


def _score(ledger: Ledger, level: Level) -> Measure:
    rivals = partial(rivals_in, level)

    def terms(account: EntryRounds) -> list[Score]:
        return [line.own_score if rivals(account, line) else 0 for line in account.lines]

    return Measure(terms, ledger.worth.score_unit, ledger.sign, counts=rivals, level=level)


def _beat_all(ledger: Ledger, level: Level) -> Measure:
    """An entry's figure is the number of others that it goes ahead of by having beaten them all."""
    beaten = {entry: _beaten_by(account) for entry, account in ledger.accounts.items()}
    groups = {id(group): group for group in level.values()}.values()
    ahead_of = dict(each for group in groups for each in _one_by_one(group, beaten))

    def terms(account: EntryRounds) -> list[int]:
        uncounted = set(ahead_of.get(account.entry, ()))
        found = []
        for line in account.lines:
            results = zip(line.opponents, line.halves, strict=True)
            first_wins = {each for each, result in results if result > LEVEL} & uncounted
            uncounted -= first_wins
            found.append(len(first_wins))
        return found

    return Measure(terms, unit=1, counts=partial(rivals_in, level), level=level)


def _beaten_by(account: EntryRounds) -> set[int]:
    """Those whom it has finished ahead of more often than behind."""
    balance: Counter[int] = Counter()
    for line in account.lines:
        for opponent, result in zip(line.opponents, line.halves, strict=True):
            balance[opponent] += result - LEVEL
    return set(+balance)


def _one_by_one(group: Set[int], beaten: Mapping[int, Set[int]]) -> Iterator[tuple[int, Set[int]]]:
    """Whoever beat all the others, with those others; then the same among the rest."""
    while leaders := [each for each in group if len(beaten[each] & group) == len(group) - 1]:
        group = group - {leaders[0]}
        yield leaders[0], group


AMONG_TIED: dict[str, Callable[[Ledger, Level], Measure]] = {
    "beat_all_tied": _beat_all,
    "among_tied_points": lambda ledger, level: replace(points_among(ledger, level), level=level),
    "among_tied_difference": _difference,
    "among_tied_score": _score,
}
