"""An imported fixture's score and games as its scoresheet. History is taken as it was recorded."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from gameplugins.contract import Score
from league.engine.cards import joined, lines_on, score_in_words
from league.engine.fixtures import GAMES_WON, MAX_GAMES, CardLine, FixtureRule
from league.engine.scoresheets import Outcome, evaluate
from league.engine.submissions import Submission
from league.errors import InvalidInput
from league.files import FixtureRow, GameRow
from league.files.fixtures.games import in_games_file
from league.models import Match, Scoresheet, Stage
from league.queries.access import account_of
from league.queries.fixtures.cards import final_score, lines_of
from league.queries.results.reporting import reports_of
from league.services.imports.planning import Plan
from league.services.imports.refusals import bad_row, conflict_in
from league.services.results.scoresheets import add_revision, lapse_reports


class Cards:
    def __init__(self, plan: Plan, stage: Stage, rows: Sequence[FixtureRow]) -> None:
        self.plan = plan
        config = stage.config
        self.rule = FixtureRule(card=config.card or (), best_of=config.best_of_with(None))
        self.rules: dict[int, FixtureRule] = {}  # by row
        self.games: dict[int, Sequence[GameRow]] = {}
        self.stored: dict[int, Submission] = {}
        plan.roster.add([x for row in rows for g in row.games for side in g.players for x in side])

    def adds_to(self, match: Match | None, row: FixtureRow) -> bool:
        """Whether the row has a result, or games, that the fixture lacks."""
        self.games[row.row] = self._whole_card(row)
        self.rules[row.row] = self._rule_for(row)
        outcome = self._outcome(row)
        if match is None or match.sheet is None:
            return True
        if match.status != Match.Status.FINISHED:
            reports = [each.sheet for each in reports_of(match) if each.sheet.is_complete]
            if reports and not any(self._take_in(sheet, row) for sheet in reports):
                message = _("A captain has reported another result, and this one replaces it.")
                self.plan.report.warn(row.row, message)
            return True
        sheet = match.sheet
        if row.score and row.score == final_score(match) and not self.games[row.row]:
            return False
        if tuple(sheet.forfeited) == outcome.forfeited != ():
            return False
        if not self._take_in(sheet, row):
            message = _(
                "This fixture already has another result. Correct it there, or in the file."
            )
            raise conflict_in(row.row, "result_differs", message)
        return lines_on(self._written(row)) != lines_of(sheet)

    def _take_in(self, sheet: Scoresheet, row: FixtureRow) -> bool:
        """If the two agree, what only the stored card says is kept, such as its line-ups."""
        if joined(self._written(row), sheet.submission) is None:
            return False
        self.stored[row.row] = sheet.submission
        return True

    def write(self, match: Match, row: FixtureRow) -> None:
        """Once the new players are saved. The caller emits the event."""
        if self.rules[row.row] is not self.rule:
            match.options = self.rules[row.row].as_json()
            match.save(update_fields=["options"])
        lapse_reports(match)
        add_revision(match, self._outcome(row), confirmed=True, author=account_of(self.plan.by))

    def _whole_card(self, row: FixtureRow) -> Sequence[GameRow]:
        """Too few games can't stand for the score, and games that go beyond it contradict it."""
        if not row.games:
            return ()
        if len(row.games) > MAX_GAMES:
            raise bad_row(row.row, _("A fixture has at most %(n)s games.") % {"n": MAX_GAMES})
        if not self.rule.takes_a_card:
            raise bad_row(row.row, _("This stage plays best of a number, so it has no cards."))
        won = tuple(sum(game.winner == side for game in row.games) for side in (0, 1))
        score: Sequence[Score] = row.score or won
        if won == score and not row.forfeit:
            return row.games
        words = {"games": score_in_words(won), "score": score_in_words(score)}
        if row.forfeit:
            message = _("This fixture was forfeited, so its games are left out.")
        elif all(games <= total for games, total in zip(won, score, strict=True)):
            message = _("Its games come to only %(games)s of %(score)s, so they are left out.")
        else:
            raise bad_row(row.row, _("Its games come to %(games)s, and not %(score)s.") % words)
        self.plan.report.warn(row.row, message % words)
        return ()

    def _rule_for(self, row: FixtureRow) -> FixtureRule:
        """A fixture that doesn't fit the stage's card keeps a rule of its own, which fits any."""
        games = self.games[row.row]
        try:
            fits = self._evaluate(self.rule, row).complete
        except InvalidInput:
            fits = False
        if fits and not (games and self.rule.card and len(games) != self.rule.games):
            return self.rule
        if self.rule.games:
            message = _("This result doesn't fit a fixture of %(games)s games, and stays as it is.")
            self.plan.report.warn(row.row, message % {"games": self.rule.games})
        return FixtureRule()

    def _outcome(self, row: FixtureRow) -> Outcome:
        try:
            return self._evaluate(self.rules[row.row], row)
        except InvalidInput as invalid:
            raise bad_row(row.row, invalid.problems[0].message) from None

    def _evaluate(self, rule: FixtureRule, row: FixtureRow) -> Outcome:
        return evaluate(GAMES_WON, rule, self._written(row), sides=2)

    def _written(self, row: FixtureRow) -> Submission:
        if games := self.games[row.row]:
            written = Submission(hands=tuple(self.line(game).as_json() for game in games))
        else:
            written = Submission(totals=row.score, forfeit=row.forfeit)
        stored = self.stored.get(row.row)
        return (stored and joined(written, stored)) or written

    def line(self, game: GameRow) -> CardLine:
        try:
            home, away = (
                tuple(dict.fromkeys(self.plan.roster.player_of(person).pk for person in side))
                for side in game.players
            )
        except InvalidInput as invalid:
            raise InvalidInput(in_games_file(str(invalid))) from None
        return CardLine(
            players=(home, away), winner=game.winner, score=game.score, forfeit=game.forfeit
        )
