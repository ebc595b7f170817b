"""The Keizer ladder, on which a win is worth the opponent's current value.

After each session every result of the season is valued again, by the ladder as it stood going
into that session. The totals give the next ladder.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from league.engine.seasons.absences_and_drops import excused_cell
from league.engine.seasons.cells import CellTerm, Presence, SeasonCell, TermReason, total
from league.engine.seasons.earnings import turning_up
from league.engine.seasons.records import UNDECIDED, Bonus, Meeting, PlayedRound, Turnout
from league.engine.seasons.settings import SeasonSettings
from league.engine.standings.entry_rounds import AHEAD, BEHIND, LEVEL, RoundKind
from league.engine.standings.table import shared_ranks

NOBODY = 0  # stands in for a bot, which is valued as a newcomer


class RungValues(NamedTuple):
    rungs: Mapping[int, int]
    newcomer: int  # also the value of a guest who is left out

    def of(self, player: int) -> int:
        return self.rungs.get(player, self.newcomer)


class KeizerLadder:
    def __init__(
        self,
        meetings: Sequence[Meeting],
        listed: Sequence[Collection[int]],
        bonuses: Sequence[Bonus],
        settings: SeasonSettings,
    ) -> None:
        """`listed` says who is in the table after each session."""
        self.settings = settings
        self.meetings = meetings
        self.tables: dict[int, list[tuple[int, PlayedRound]]] = defaultdict(list)
        for meeting in meetings:
            for player, turnout in meeting.items():
                for play in _plays(turnout):
                    if play.match:
                        self.tables[play.match].append((player, play))
        self.totals: list[dict[int, Fraction]] = []  # of those in the table, after each session
        # The values by which the table after that many sessions is worked out.
        self.values = [RungValues({}, 0), *self._climb(listed, bonuses)]

    def cells(self, player: int, after: int) -> list[SeasonCell | None]:
        values = self.values[after]
        cells: list[SeasonCell | None] = []
        excused = 0
        for meeting in self.meetings[:after]:
            turnout = meeting.get(player)
            if turnout is None:
                cells.append(None)
            elif turnout.excused:
                excused += 1
                cells.append(excused_cell(excused, Fraction(values.of(player)), self.settings))
            else:
                terms = [*self._terms(player, turnout, values), *turning_up(self.settings)]
                cells.append(SeasonCell.of(Presence.PRESENT, terms))
        return cells

    def _terms(self, player: int, turnout: Turnout, values: RungValues) -> Iterator[CellTerm]:
        for outing in turnout.outings:
            for play in outing.plays:
                where = (play.game or outing.game, play.match, outing.tournament)
                if play.kind is RoundKind.BYE:
                    fixed = self.settings.sit_out_points
                    points = Fraction(values.of(player)) if fixed is None else fixed
                    yield CellTerm(TermReason.SAT_OUT, points, *where)
                elif play.outcome == UNDECIDED:
                    yield CellTerm(TermReason.UNDECIDED, Fraction(0), *where)
                elif play.match:
                    results = self._results(play)
                    worth = sum(halves * values.of(other) for other, halves in results)
                    share = Fraction(sum(halves for _other, halves in results), 2 * len(results))
                    points = Fraction(worth, 2 * len(results))
                    figures = (share, points / share) if share else ()
                    yield CellTerm(TermReason.LADDER_MATCH, points, *where, figures)

    def _results(self, play: PlayedRound) -> list[tuple[int, int]]:
        """Against each opponent, in halves."""
        results = [
            (player, _halves(play.place, other.place))
            for player, other in self.tables[play.match or 0]
            if other.side != play.side
        ]
        return results or [(NOBODY, play.outcome)]

    def _climb(
        self, listed: Sequence[Collection[int]], bonuses: Sequence[Bonus]
    ) -> Iterator[RungValues]:
        """Keeps each total as so much of everyone's value, so that valuing it again is quick."""
        claims: dict[int, _Claim] = defaultdict(_Claim)
        ranks: dict[int, int] = {}
        for number, (meeting, players) in enumerate(zip(self.meetings, listed, strict=True), 1):
            for player, turnout in meeting.items():
                self._claim(claims[player], player, turnout)
            top = self.settings.ladder_top or (3 * len(players) + 1) // 2
            rungs = {player: max(1, top + 1 - rank) for player, rank in ranks.items()}
            values = RungValues(rungs, max(1, top - len(ranks)))
            yield values
            totals = {each: values.of(each) + claims[each].worth(values) for each in players}
            for bonus in bonuses:
                if bonus.after <= number and bonus.player in totals:
                    totals[bonus.player] += bonus.points
            self.totals.append(totals)
            order = sorted(totals, key=totals.__getitem__, reverse=True)
            ranks = dict(zip(order, shared_ranks([totals[each] for each in order]), strict=True))

    def _claim(self, claim: "_Claim", player: int, turnout: Turnout) -> None:
        settings = self.settings
        if turnout.excused:
            claim.excused += 1
            for term in excused_cell(claim.excused, Fraction(0), settings).terms:
                claim.fixed += term.points
                if term.reason is TermReason.EXCUSED_SHARE:
                    claim.shares[100][player] += settings.absence_percent or 0
            return
        claim.fixed += settings.attendance_points
        for play in _plays(turnout):
            if play.kind is RoundKind.BYE and settings.sit_out_points is not None:
                claim.fixed += settings.sit_out_points
            elif play.kind is RoundKind.BYE:
                claim.shares[1][player] += 1
            elif play.match and play.outcome != UNDECIDED:
                results = self._results(play)
                for other, halves in results:
                    if halves:
                        claim.shares[2 * len(results)][other] += halves


class _Claim:
    def __init__(self) -> None:
        self.fixed = Fraction(0)
        self.excused = 0
        self.shares: dict[int, Counter[int]] = defaultdict(Counter)  # by their denominator

    def worth(self, values: RungValues) -> Fraction:
        return self.fixed + total(
            Fraction(sum(count * values.of(each) for each, count in shares.items()), denominator)
            for denominator, shares in self.shares.items()
        )


def _plays(turnout: Turnout) -> list[PlayedRound]:
    return [play for outing in turnout.outings for play in outing.plays]


def _halves(own: int | None, other: int | None) -> int:
    if own is None:
        return BEHIND
    return AHEAD if other is None or own < other else LEVEL if own == other else BEHIND
