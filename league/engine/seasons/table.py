"""The season table after any number of sessions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from heapq import heappop, heappush
from itertools import groupby

from gameplugins.contract import InvalidInput, _
from league.engine.counters import FEWEST, counter_of
from league.engine.seasons.absences_and_drops import (
    Cells,
    excused_cell,
    is_scored,
    keep_best,
    lowest_played,
    with_worst,
)
from league.engine.seasons.cells import Presence, SeasonCell, total
from league.engine.seasons.earnings import earned_cells
from league.engine.seasons.ladder import KeizerLadder
from league.engine.seasons.own_averages import against_own_averages, season_average
from league.engine.seasons.records import Bonus, Meeting, Roster
from league.engine.seasons.settings import SeasonSettings
from league.engine.standings.entry_rounds import AHEAD, BEHIND, LEVEL, RoundKind
from league.engine.standings.table import shared_ranks


@dataclass(frozen=True, slots=True)
class SeasonTotal:
    """One player's total: what the cells count, over `divisor`, plus bonuses and `value`."""

    cells: Cells
    divisor: int
    bonuses: tuple[Bonus, ...]
    value: int | None  # their own, on a ladder
    points: Fraction

    @property
    def bonus(self) -> Fraction:
        return total(each.points for each in self.bonuses)


@dataclass(frozen=True, slots=True)
class SeasonRow:
    player: int
    rank: int | None  # None until they have attended enough
    movement: int | None  # places gained since the session before; None if not ranked in both
    points: Fraction
    attended: int
    played: int
    wins: int
    draws: int
    losses: int
    byes: int
    score: Fraction | None  # None in a season of several games
    games: dict[str, Fraction]  # the points that count, by game
    tiebreaks: dict[str, Fraction]
    account: SeasonTotal
    counters: dict[str, Fraction]
    average: Fraction | None  # per turn, where scores go against it
    class_index: int | None  # 0 is the highest


class SeasonTally:
    """Raises `InvalidInput` for a season that would add up the scores of different games."""

    def __init__(
        self,
        meetings: Sequence[Meeting],
        bonuses: Sequence[Bonus],
        settings: SeasonSettings,
        roster: Roster | None = None,
    ) -> None:
        self.settings = settings
        self.roster = roster or Roster()
        bonuses = bonuses if settings.count_bonuses else ()
        self.meetings = [
            {player: each for player, each in m.items() if settings.count_guests or not each.guest}
            for m in meetings
        ]
        self._came = [{p for p, each in m.items() if not each.excused} for m in self.meetings]
        self.bonuses: dict[int, list[Bonus]] = defaultdict(list)
        guests = {player for m in meetings for player, each in m.items() if each.guest}
        for bonus in bonuses:
            if settings.count_guests or bonus.player not in guests:
                self.bonuses[bonus.player].append(bonus)
        outings = (o for m in meetings for t in m.values() for o in t.outings)
        kinds = {(game, o.low_wins) for o in outings for game in o.games}
        self.games = sorted({game for game, _low_wins in kinds})
        self.one_game = len(kinds) <= 1
        if settings.adds_scores and not self.one_game:
            raise InvalidInput(mixed_scores(), "points_by")
        self.sign = -1 if settings.adds_scores and any(low for _g, low in kinds) else 1
        self._ladder = None
        self._earned: list[dict[int, SeasonCell]] = []
        if settings.points_by == "ladder":
            listed = [self._players(after) for after in range(1, len(meetings) + 1)]
            self._ladder = KeizerLadder(meetings, listed, bonuses, settings)
        else:
            self._earned = [earned_cells(meeting, settings) for meeting in self.meetings]
        if settings.points_by == "own_average":
            self._earned = list(against_own_averages(self._earned, self.roster.averages, settings))
        self._lowest = [
            lowest_played(cells.values(), self.sign) if settings.absence_lowest else None
            for cells in self._earned
        ]
        self._worst = [
            max((cell.points for cell in cells.values()), default=Fraction(0))
            for cells in self._earned
            if self.sign < 0 and settings.points_by == "score" and settings.combine == "total"
        ]

    def rows(self) -> list[SeasonRow]:
        """Class by class: best first, and after them those who are not ranked."""
        after = len(self.meetings)
        before = {row.player: row.rank for row in self._ranked(after - 1)} if after > 1 else {}
        return [
            replace(row, movement=was - row.rank)
            if row.rank and (was := before.get(row.player))
            else row
            for row in self._ranked(after)
        ]

    def account(self, player: int, after: int) -> SeasonTotal:
        bonuses = tuple(each for each in self.bonuses.get(player, ()) if each.after <= after)
        value = self._ladder.values[after].of(player) if self._ladder else None
        cells = self._ladder.cells(player, after) if self._ladder else self._cells(player, after)
        counting = [cell for cell in cells if cell and not cell.dropped and is_scored(cell)]
        divisor = max(1, len(counting)) if self.settings.combine == "average" else 1
        earned = total(cell.counted for cell in counting) / divisor
        points = total([earned, value or 0, *(bonus.points for bonus in bonuses)])
        return SeasonTotal(cells, divisor, bonuses, value, points)

    def race(self, player: int) -> list[Fraction]:
        """Their points after each session."""
        steps, settings = range(1, len(self.meetings) + 1), self.settings
        if self._ladder:
            return [
                totals[player] if player in totals else self.account(player, after).points
                for after, totals in zip(steps, self._ladder.totals, strict=True)
            ]
        if settings.best_per_game or settings.absence_percent is not None:
            return [self.account(player, after).points for after in steps]
        # Otherwise no session changes what an earlier one is worth, and one pass will do.
        counting: list[Fraction] = []  # a heap, with the worst on top
        earned, points = Fraction(0), []
        for after, cell in zip(steps, self._cells(player, len(steps)), strict=True):
            if cell and is_scored(cell):
                earned += cell.points
                heappush(counting, self.sign * cell.points)
                if len(counting) > (settings.best_sessions or after):
                    earned -= self.sign * heappop(counting)
            divisor = max(1, len(counting)) if settings.combine == "average" else 1
            given = (each.points for each in self.bonuses.get(player, ()) if each.after <= after)
            points.append(total([earned / divisor, *given]))
        return points

    def _cells(self, player: int, after: int) -> Cells:
        cells = [earned.get(player) for earned in self._earned[:after]]
        excused = [
            index
            for index, meeting in enumerate(self.meetings[:after])
            if player in meeting and meeting[player].excused
        ]
        if excused:
            played = [cell.points for cell in cells if cell and any(t.game for t in cell.terms)]
            average = total(played) / len(played) if played else None
            for nth, index in enumerate(excused, start=1):
                cells[index] = excused_cell(nth, average, self.settings, self._lowest[index])
        if self._worst:
            cells = [with_worst(*each) for each in zip(cells, self._worst, strict=False)]
        return keep_best(cells, self.sign, self.settings)

    def _players(self, after: int) -> list[int]:
        """An excuse alone puts nobody in the table."""
        came = set().union(*self._came[:after])
        rewarded = {p for p, own in self.bonuses.items() if any(b.after <= after for b in own)}
        return sorted(came | rewarded)

    def _ranked(self, after: int) -> list[SeasonRow]:
        rows = [self._row(player, after) for player in self._players(after)]
        rows.sort(key=self._merit, reverse=True)
        rows.sort(key=lambda row: (row.class_index is None, row.class_index))
        ranks = [
            rank
            for _class, members in groupby(rows, lambda row: row.class_index)
            for rank in shared_ranks([self._merit(row) for row in members])
        ]
        return [
            replace(row, rank=rank) if self._qualifies(row) else row
            for row, rank in zip(rows, ranks, strict=True)
        ]

    def _qualifies(self, row: SeasonRow) -> bool:
        """Without a score of their own, nought would beat penalty points, or any minus."""
        has_score = any(cell and is_scored(cell) for cell in row.account.cells)
        needs_score = self.sign < 0 or self.settings.points_by == "own_average"
        return row.attended >= self.settings.least_sessions and (has_score or not needs_score)

    def _merit(self, row: SeasonRow) -> tuple[Fraction | bool, ...]:
        tiebreaks = (self._sign_of(key) * figure for key, figure in row.tiebreaks.items())
        return (self._qualifies(row), self.sign * row.points, *tiebreaks)

    def _sign_of(self, tiebreak: str) -> int:
        if tiebreak == "best_session":
            return self.sign
        return -1 if tiebreak.startswith(FEWEST) else 1

    def _row(self, player: int, after: int) -> SeasonRow:
        account = self.account(player, after)
        turnouts = [meeting[player] for meeting in self.meetings[:after] if player in meeting]
        plays = [play for each in turnouts for outing in each.outings for play in outing.plays]
        outcomes = Counter(play.outcome for play in plays if play.match)
        present = [c.points for c in account.cells if c and c.presence is Presence.PRESENT]
        measures = {"wins": Fraction(outcomes[AHEAD]), "attended": Fraction(len(present))}
        if "best_session" in self.settings.tiebreaks:
            measures["best_session"] = (max if self.sign > 0 else min)(present, default=Fraction(0))
        counted: Counter[str] = Counter()
        for name, count in (each for play in plays for each in play.counters):
            counted[name] += count
        for key in filter(counter_of, self.settings.tiebreaks):
            measures[key] = Fraction(counted[counter_of(key)])
        terms = [t for cell in account.cells if cell for t in cell.terms if cell.counts(t)]
        scores = [play.score for play in plays if play.kind is not RoundKind.MISSED]
        scores += [Fraction(play.penalty) for play in plays if play.penalty]
        return SeasonRow(
            player=player,
            rank=None,
            movement=None,
            points=account.points,
            attended=len(present),
            played=outcomes.total(),
            wins=outcomes[AHEAD],
            draws=outcomes[LEVEL],
            losses=outcomes[BEHIND],
            byes=sum(play.kind is RoundKind.BYE for play in plays),
            score=total(scores) if self.one_game else None,
            games={
                game: total(term.points for term in terms if term.game == game) / account.divisor
                for game in self.games
            },
            tiebreaks={key: measures[key] for key in self.settings.tiebreaks},
            account=account,
            counters={name: Fraction(counted[name]) for name in self.settings.counters},
            average=season_average(account.cells, self.settings.turns),
            class_index=self.roster.classes.get(player) if self.settings.by_class else None,
        )


def mixed_scores() -> str:
    return _(
        "Scores of different games can't be added up. "
        "Keep this season to one game, or let it go by match points or finishing place."
    )
