"""One person at one scoresheet: who they are there, and what they may do."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from league.engine.submissions import Submission
from league.errors import Conflict
from league.models import Match, Mode, Role, ScorerPass, Side
from league.queries.access import has_role, sees_everything
from league.queries.fixtures.best_of import BestOf, best_of_for
from league.queries.games import Ruleset, match_ruleset
from league.queries.results.scoresheets import lineup_of, written_on
from league.queries.results.table_codes import TableCode, code_of
from league.queries.results.writers import (
    CodeHolder,
    Writer,
    actor_of,
    is_official,
    may_write,
    own_side,
    pass_with,
)
from league.services.results.lineups import check_lineup_correction
from league.web.shared.offers import allows

PASS_KEY = "scorer_passes"  # in the session: each pass's secret, by tournament
CODES_KEY = "table_codes"  # in the session: the codes that this browser has opened


@dataclass
class ScoresheetViewer:
    match: Match
    writer: Writer
    path: str  # of the page, which is also where its forms go

    @cached_property
    def official(self) -> bool:
        return is_official(self.writer, self.match)

    @cached_property
    def organiser(self) -> bool:
        return has_role(actor_of(self.writer), self.match.club_id, Role.ORGANISER)

    @cached_property
    def reads_reasons(self) -> bool:
        """Members do, and whoever is asked to stand by the sheet."""
        return self.writes or sees_everything(actor_of(self.writer), self.match.club_id)

    @cached_property
    def corrects_lineup(self) -> bool:
        return self.organiser and allows(check_lineup_correction, self.match)

    @cached_property
    def side(self) -> Side | None:
        return own_side(self.writer, self.match)

    @cached_property
    def rules(self) -> Ruleset | None:
        """None once the game's plugin has gone. The result can still be read."""
        try:
            return match_ruleset(self.match)
        except Conflict:
            return None

    @cached_property
    def writes(self) -> bool:
        match = self.match
        if self.rules is None or len(match.playing_sides) < (2 if match.tournament_id else 1):
            return False
        if self.official:
            return self.is_finished or match.status in Match.AT_A_TABLE or self.is_late_game
        at_a_table = match.mode == Mode.TABLE and match.status in Match.AT_A_TABLE
        return at_a_table and may_write(self.writer, match)

    @cached_property
    def best_of(self) -> BestOf | None:
        return best_of_for(self.match)

    @property
    def is_late_game(self) -> bool:
        return self.best_of is not None and self.best_of.late_game == self.match

    @property
    def next_code(self) -> TableCode | None:
        """A slip's code carries its side through all the games of a meeting."""
        game = self.best_of and self.best_of.in_play
        if not (isinstance(self.writer, CodeHolder) and self.side and game):
            return None
        side = game.sides.all()[self.side.index]
        is_same = (side.entry_ids, side.player_ids) == (self.side.entry_ids, self.side.player_ids)
        return code_of(side) if is_same else None

    @property
    def has_outbox(self) -> bool:
        """A side's phone may still hold hands when the result is in, and has to hear of them."""
        is_over_for_side = self.is_finished and self.side is not None
        return self.writes or (is_over_for_side and self.match.mode == Mode.TABLE)

    @property
    def is_finished(self) -> bool:
        return self.match.status == Match.Status.FINISHED

    @cached_property
    def written(self) -> Submission:
        return written_on(self.match)

    @cached_property
    def names(self) -> list[str]:
        return [str(side) for side in self.match.playing_sides]

    @property
    def lineup(self) -> str:
        return lineup_of(self.match)


def held_code(request: HttpRequest, match: Match) -> TableCode | None:
    """The code for this table that this browser opened last, while the table plays."""
    opened = request.session.get(CODES_KEY, [])
    if not opened or match.status not in Match.AT_A_TABLE:
        return None
    codes = {code.letters: code for code in map(code_of, match.sides.all()) if code}
    return next((codes[letters] for letters in reversed(opened) if letters in codes), None)


def held_pass(request: HttpRequest, tournament_id: int | None) -> ScorerPass | None:
    secret = request.session.get(PASS_KEY, {}).get(str(tournament_id))
    return pass_with(secret) if secret else None


def pass_is_over(request: HttpRequest, tournament_id: int | None) -> bool:
    """Whether this browser had a pass for the tournament, which no longer works."""
    had_one = str(tournament_id) in request.session.get(PASS_KEY, {})
    return had_one and held_pass(request, tournament_id) is None


def pass_over_page(request: HttpRequest) -> HttpResponse:
    reason = _("This pass has expired or was revoked. Ask the organiser for a new one.")
    return render(request, "league/refused.html", {"reason": reason}, status=404)
