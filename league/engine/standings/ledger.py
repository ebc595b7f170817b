"""Turns a record into one account for each entry: what every round was worth to it."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from gameplugins.contract import Score
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.standings.entry_rounds import (
    AHEAD,
    BEHIND,
    LEVEL,
    EntryRound,
    EntryRounds,
    RoundKind,
    ScoreBasis,
)
from league.engine.standings.point_scale import PointScale
from league.engine.standings.unplayed import UnplayedScores
from league.engine.standings_settings import ByeWorth, StandingsSettings


class Ledger:
    def __init__(self, record: Record, settings: StandingsSettings) -> None:
        self.record = record
        self.settings = settings
        self.sign = record.direction.sign
        self.worth = PointScale(record, settings)
        self.accounts = {entry: EntryRounds(entry) for entry in record.entries}
        self.rounds = sorted({r.round for r in record.results} | {b.round for b in record.byes})
        self._cap = None if settings.score_cap is None else self.worth.score(settings.score_cap)
        self._counted: list[int] = []  # the score of every side that played

        for result in record.results:
            self._enter_result(result)
        most_matches = max((len(each.lines) for each in self.accounts.values()), default=0)
        for bye in record.byes:
            self._enter_bye(bye)
        # A round in which none of these entries took part was another group's.
        finished = set(record.rounds).intersection(self.rounds)
        unplayed = UnplayedScores(self._counted, settings, self.worth, self.sign)
        for account in self.accounts.values():
            missed = finished.difference([line.round for line in account.lines])
            account.lines += [EntryRound(number, RoundKind.MISSED) for number in missed]
            account.lines.sort(key=attrgetter("round"))
            unplayed.fill_in(account, most_matches)
            account.add_up()
        for entry, figure in record.deductions:
            self._deduct(self.accounts[entry], figure)

    def merit(self, account: EntryRounds) -> Score:
        """What the entry is ranked by, turned so that more is better."""
        return account.points if self.settings.rank_by == "points" else self.sign * account.score

    def counts(self, counter: str, account: EntryRounds) -> list[int]:
        """One for each line."""
        noted = self.record.counters.get(counter, {})
        return [noted.get((account.entry, line.match or 0), 0) for line in account.lines]

    def is_free_round(self, line: EntryRound) -> bool:
        """A round robin's bye, unless the organiser has made it worth something."""
        is_free = line.kind is RoundKind.BYE and self.settings.bye_worth is ByeWorth.NOTHING
        return is_free and not line.points and not self.settings.bye_score

    def _deduct(self, account: EntryRounds, figure: Fraction) -> None:
        """From what the entry is ranked by."""
        account.deducted += figure
        if self.settings.rank_by == "points":
            account.points -= self.worth.points(figure)
        else:
            account.score -= self.sign * self.worth.score(figure)

    def _enter_result(self, result: Result) -> None:
        present = [side for side in result.sides if not side.forfeited]
        totals = [self.worth.score(side.total) for side in present if side.total is not None]
        resigned = [side for side in result.sides if side.resigned]
        if len(totals) == len(present) > 1:
            self._enter_play(result, [*present, *resigned], totals)
        elif len(totals) == len(result.sides) == 1:
            self._enter_alone(result, totals[0])
        elif result.places_only and len(present) > 1:
            self._enter_places(result, [*present, *resigned])
        else:
            for side in present:
                self._enter_walkover(result, side, shared_by=len(present))
        if len(present) < len(result.sides):
            for side in result.sides:
                if side.resigned:
                    self._enter_resignation(result, side, came=len(present) + len(resigned))
                elif side.forfeited:
                    self._enter_forfeit(result, side)
        for entry, points in result.penalties:
            lines = self.accounts[entry].lines  # partners share a line, so this one is copied
            lines[-1] = replace(lines[-1], penalty=lines[-1].penalty + self.worth.score(points))

    def _enter_play(self, result: Result, came: list[SideResult], totals: list[int]) -> None:
        """Those who resigned come last in `came`. They were beaten, but have none of `totals`."""
        sides = len(result.sides)
        counted = totals if self._cap is None else [min(total, self._cap) for total in totals]
        if result.is_turned:
            counted = [-score for score in counted]
        self._counted += counted
        if_changed = ScoreBasis.TURNED if result.is_turned else ScoreBasis.CAPPED
        table_total, margin = sum(counted), max(totals) - min(totals)
        seating = tuple([(side.place, len(side.entries)) for side in came])
        for side, opponents, total, score, (place, shared_by, outcome, halves) in zip(
            came, _opponents(came), totals, counted, _placings(seating), strict=False
        ):
            line = EntryRound(
                result.round,
                RoundKind.PLAYED,
                self.worth.played(sides, place, shared_by, score, margin),
                score,
                (table_total - score) // (len(totals) - 1),
                ScoreBasis.TOTAL if score == total else if_changed,
                opponents,
                halves,
                outcome,
                place,
                sides,
                result.match,
                side.entries,
            )
            for entry in side.entries:
                self.accounts[entry].lines.append(line)

    def _as_counted(self, result: Result, total: int) -> int:
        score = total if self._cap is None else min(total, self._cap)
        return -score if result.is_turned else score

    def _enter_alone(self, result: Result, total: int) -> None:
        """A score whose opponents nobody wrote down. It earns no points, and is no win or loss."""
        score = self._as_counted(result, total)
        basis = ScoreBasis.TOTAL if score == total else ScoreBasis.CAPPED
        if result.is_turned:
            basis = ScoreBasis.TURNED
        self._counted.append(score)
        entries = result.sides[0].entries
        line = EntryRound(result.round, RoundKind.PLAYED, score=score, basis=basis, sides=1)
        line.match, line.side = result.match, entries
        for entry in entries:
            self.accounts[entry].lines.append(line)

    def _enter_places(self, result: Result, came: list[SideResult]) -> None:
        seating = tuple([(side.place, len(side.entries)) for side in came])
        for side, opponents, (place, shared_by, outcome, halves) in zip(
            came, _opponents(came), _placings(seating), strict=True
        ):
            if side.resigned:
                continue
            for entry in side.entries:  # a line each, since partners' averages differ
                self.accounts[entry].lines.append(
                    EntryRound(
                        result.round,
                        RoundKind.PLAYED,
                        self.worth.place(len(result.sides), place, shared_by),
                        opponents=opponents,
                        halves=halves,
                        outcome=outcome,
                        place=place,
                        sides=len(result.sides),
                        match=result.match,
                        side=side.entries,
                    )
                )

    def _enter_walkover(self, result: Result, side: SideResult, shared_by: int) -> None:
        kind, reached = RoundKind.WALKOVER, None
        if any(other.resigned for other in result.sides):
            kind = RoundKind.OPPONENT_RESIGNED
            # Where the lowest score wins, a total is low only because the match was cut short.
            if self.sign > 0 and not result.is_turned:
                reached = self._reached(result, side)
        points = self.worth.walkover(len(result.sides), shared_by, reached[0] if reached else None)
        outcome = AHEAD if shared_by == 1 else LEVEL
        self._enter_unplayed(result, side, kind, points, outcome, place=1, reached=reached)

    def _enter_resignation(self, result: Result, side: SideResult, came: int) -> None:
        points = self.worth.resignation(len(result.sides), came)
        reached = self._reached(result, side)
        self._enter_unplayed(result, side, RoundKind.RESIGNED, points, BEHIND, None, reached)

    def _reached(self, result: Result, side: SideResult) -> tuple[int, int] | None:
        scores = {
            each: self._as_counted(result, self.worth.score(each.total))
            for each in result.sides
            if each.total is not None
        }
        own = scores.pop(side, None)
        if own is None or not scores:
            return None
        return own, max(scores.values(), key=lambda score: self.sign * score)

    def _enter_forfeit(self, result: Result, side: SideResult) -> None:
        points = self.worth.forfeit(len(result.sides))
        self._enter_unplayed(result, side, RoundKind.FORFEIT, points, BEHIND, place=None)

    def _enter_unplayed(
        self,
        result: Result,
        side: SideResult,
        kind: RoundKind,
        points: int,
        outcome: int,
        place: int | None,
        reached: tuple[int, int] | None = None,
    ) -> None:
        halves = {
            entry: BEHIND if side.forfeited else AHEAD if other.forfeited else LEVEL
            for other in result.sides
            # Whoever resigned would not have met an absent side by playing on either.
            if other is not side and not (side.resigned and other.forfeited and not other.resigned)
            for entry in other.entries
        }
        for entry in side.entries:  # a line each, since partners' averages differ
            self.accounts[entry].lines.append(
                EntryRound(
                    result.round,
                    kind,
                    points,
                    opponents=tuple(halves),
                    halves=tuple(halves.values()),
                    outcome=outcome,
                    place=place,
                    sides=len(result.sides),
                    match=result.match,
                    side=side.entries,
                    reached=reached,
                )
            )

    def _enter_bye(self, bye: ByeResult) -> None:
        account, points = self.accounts[bye.entry], self.worth.bye(bye.points)
        wins = None
        if points is None:
            points, wins = self._average(account)
        line = EntryRound(bye.round, RoundKind.BYE, points, wins=wins)
        if not self.is_free_round(line):
            line.outcome = AHEAD if points >= self.worth.win else LEVEL if points > 0 else BEHIND
        account.lines.append(line)

    def _average(self, account: EntryRounds) -> tuple[int, Fraction]:
        """Points and wins per match. Until the entry has had one, an equal share of a table's."""
        if matches := account.matches:
            wins = Fraction(sum(line.outcome for line in matches), AHEAD * len(matches))
            return sum(line.points for line in matches) // len(matches), wins
        sides = self.worth.largest
        return self.worth.place(sides, 1, shared_by=sides), Fraction(1, sides)


def _opponents(sides: list[SideResult]) -> list[tuple[int, ...]]:
    if len(sides) == 2:  # the usual case makes no new tuples for the garbage collector to visit
        return [sides[1].entries, sides[0].entries]
    return [
        tuple([entry for other in sides if other is not side for entry in other.entries])
        for side in sides
    ]


Placing = tuple[int, int, int, tuple[int, ...]]


@lru_cache(maxsize=4096)
def _placings(seating: tuple[tuple[int, int], ...]) -> tuple[Placing, ...]:
    """From each side's (place, seats): its place, how many share it, its outcome and halves.

    Places are counted afresh, so that a side that forfeited leaves no gap.
    """
    places = [place for place, _seats in seating]
    placings = []
    for index, own in enumerate(places):
        place = 1 + sum(other < own for other in places)
        shared_by = places.count(own)
        outcome = BEHIND if place > 1 else AHEAD if shared_by == 1 else LEVEL
        halves = tuple(
            AHEAD if own < other else LEVEL if own == other else BEHIND
            for other, seats in seating[:index] + seating[index + 1 :]
            for _seat in range(seats)
        )
        placings.append((place, shared_by, outcome, halves))
    return tuple(placings)
