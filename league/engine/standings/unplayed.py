"""Game scores for rounds that were not played, or whose figures nobody wrote down.

An entry that had no say in it (a bye, a walkover) gets its own average, so it neither gains nor
loses. An entry that stayed away or resigned gets the worst score, so it can't gain. In a round
robin nobody loses a match by sitting out, so such a round counts only while a match is still owed.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from gameplugins.contract import Score
from league.engine.standings.entry_rounds import EntryRound, EntryRounds, RoundKind, ScoreBasis
from league.engine.standings.point_scale import PointScale
from league.engine.standings_settings import ByeWorth, StandingsSettings

Scores = tuple[Score, Score, ScoreBasis]  # for, against, and where the first comes from


class UnplayedScores:
    def __init__(
        self, counted: Sequence[int], settings: StandingsSettings, worth: PointScale, sign: int
    ) -> None:
        self._counted = counted
        self._settings = settings
        self._worth = worth
        self._sign = sign

    def fill_in(self, account: EntryRounds, most_matches: int) -> None:
        """`most_matches` is the number that the busiest entry has had."""
        played = [line for line in account.lines if line.has_figures]
        if len(played) == len(account.lines):
            return
        makes_up = self._settings.bye_worth is ByeWorth.NOTHING
        owed = most_matches - len(account.matches)
        for line in account.lines:
            if line.kind is RoundKind.PLAYED:
                if not line.has_figures and self._needs_every_score:
                    line.score, line.against, line.basis = self._average(played)
            elif line.kind in (RoundKind.WALKOVER, RoundKind.OPPONENT_RESIGNED):
                line.score, line.against, line.basis = self._walkover(played)
                if line.reached and line.reached[0] > line.score:
                    line.score, line.against, line.basis = *line.reached, ScoreBasis.REACHED
            elif line.kind is RoundKind.RESIGNED:
                line.score, line.against, line.basis = self._resignation(line)
            elif line.kind is RoundKind.FORFEIT:
                line.score, line.against, line.basis = self._forfeit
            elif line.kind is RoundKind.BYE:
                # Where the lowest score leads, having played a match fewer would be a gain.
                would_gain = self._settings.rank_by == "score" and self._sign < 0 and owed > 0
                if self._settings.bye_score is not None or not makes_up or would_gain:
                    line.score, line.against, line.basis = self._bye(played)
                owed -= 1
            elif line.kind is RoundKind.MISSED:
                if self._settings.rank_by == "score" and (owed > 0 or not makes_up):
                    line.score, line.against, line.basis = self._missed
                owed -= 1

    @cached_property
    def _needs_every_score(self) -> bool:
        """Scores rank, or a tie-break would reward those who wrote down only the places."""
        less_is_better = {"score_against"} if self._sign > 0 else {"score_for", "among_tied_score"}
        settings = self._settings
        return settings.rank_by == "score" or not less_is_better.isdisjoint(settings.tiebreaks)

    def _bye(self, played: Sequence[EntryRound]) -> Scores:
        score, against, basis = self._average(played)
        if self._settings.bye_score is None:
            return score, against, basis
        score = self._worth.score(self._settings.bye_score)
        if not self._settings.keeps_old_rules:
            against = min(0, score, key=self._goodness)  # nobody was there to beat this score
        return score, against, ScoreBasis.SETTING

    def _walkover(self, played: Sequence[EntryRound]) -> Scores:
        if self._settings.forfeit_score is None:
            return self._average(played)
        present, absent = map(self._worth.score, self._settings.forfeit_score)
        return present, absent, ScoreBasis.SETTING

    @cached_property
    def _forfeit(self) -> Scores:
        if self._settings.forfeit_score is None:
            return self._worst, self._best, ScoreBasis.WORST
        present, absent = map(self._worth.score, self._settings.forfeit_score)
        return absent, present, ScoreBasis.SETTING

    def _resignation(self, line: EntryRound) -> Scores:
        """Never better than the worst match, than a forfeit, or than how the match stood."""
        bounds = [(self._worst, self._best, ScoreBasis.WORST), self._forfeit]
        if line.reached:
            bounds.append((*line.reached, ScoreBasis.REACHED))
        score, _against, basis = min(bounds, key=lambda each: self._goodness(each[0]))
        return score, max((each[1] for each in bounds), key=self._goodness), basis

    @cached_property
    def _missed(self) -> Scores:
        """Never better than the worst match, nor than a forfeit."""
        forfeit, _against, basis = self._forfeit
        if self._goodness(forfeit) < self._goodness(self._worst):
            return forfeit, 0, basis
        return self._worst, 0, ScoreBasis.WORST

    def _average(self, played: Sequence[EntryRound]) -> Scores:
        return (*_means(played), ScoreBasis.OWN_AVERAGE) if played else self._field_average

    @cached_property
    def _field_average(self) -> Scores:
        if not self._counted:
            return 0, 0, ScoreBasis.NOTHING
        average = Fraction(sum(self._counted), len(self._counted))
        return average, average, ScoreBasis.FIELD_AVERAGE

    @cached_property
    def _worst(self) -> Score:
        return min({0, *self._counted}, key=self._goodness)

    @cached_property
    def _best(self) -> Score:
        return max(set(self._counted), key=self._goodness, default=0)

    def _goodness(self, score: Score) -> Score:
        return self._sign * score


def _means(lines: Sequence[EntryRound]) -> tuple[Score, Score]:
    return (
        Fraction(sum(line.score for line in lines), len(lines)),
        Fraction(sum(line.against for line in lines), len(lines)),
    )
