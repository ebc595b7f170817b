"""One person at one scoresheet: who they are there, and what they may do."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest

from league.engine.scoresheets import Submission
from league.errors import Conflict
from league.models import Match, Mode, Role, ScorerPass, Side
from league.queries.access import has_role, sees_everything
from league.queries.games import Ruleset, match_ruleset
from league.queries.results.scoresheets import lineup_of, written_on
from league.queries.results.writers import (
    Writer,
    actor_of,
    is_official,
    may_write,
    own_side,
    pass_with,
)

PASS_KEY = "scorer_passes"  # in the session: each pass's secret, by tournament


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
        if self.rules is None or len(match.playing_sides) < 2:
            return False
        if self.official:
            return self.is_finished or match.status in Match.AT_A_TABLE
        at_a_table = match.mode == Mode.TABLE and match.status in Match.AT_A_TABLE
        return at_a_table and may_write(self.writer, match)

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


def held_pass(request: HttpRequest, tournament_id: int | None) -> ScorerPass | None:
    secret = request.session.get(PASS_KEY, {}).get(str(tournament_id))
    return pass_with(secret) if secret else None
