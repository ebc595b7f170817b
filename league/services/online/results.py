"""Writing down an online match as a scorer would have."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json, Rng
from league.engine.scoresheets import Outcome
from league.engine.submissions import Submission
from league.models import Match, PlayState, Tournament
from league.queries.access import SYSTEM
from league.queries.games import plugin_guard
from league.queries.matches import outcome_of
from league.queries.results.scoresheets import resigned_sides
from league.services.announcements import announce
from league.services.changes import changing_match, spare_standings
from league.services.events import MatchChanged, emit
from league.services.locks import lock_tournament
from league.services.online.host_events import Cause, Kind, tell
from league.services.online.saving import Overtaken
from league.services.results.recording import record_outcome
from league.services.results.scoresheets import add_revision


@contextmanager
def changing_result(play: PlayState) -> Iterator[Match]:
    """A match that plays on leaves its tournament's status as it is, so it needs no event."""
    the_match = Match.objects.filter(pk=play.match_id)
    with transaction.atomic():
        if play.is_under_way:
            if tournament := Tournament.objects.filter(matches=play.match_id).first():
                lock_tournament(tournament)
                spare_standings(tournament)
                announce("tournament", tournament.pk)
            the_match = the_match.select_for_update(no_key=True).prefetch_related("sides__seats")
        match = the_match.first()
        if match is None:
            raise Overtaken
        with nullcontext(match) if play.is_under_way else changing_match(match) as current:
            yield current


def note_hands(match: Match, play: PlayState, hands: Sequence[Json]) -> None:
    """The score so far, for the bracket and the hall."""
    add_revision(match, _outcome(match, play, hands, keep_open=True), confirmed=False)
    emit(MatchChanged(matches=[match]))


def write_result(match: Match, play: PlayState, hands: Sequence[Json]) -> None:
    outcome, reason = _outcome(match, play, hands), ""
    # The game's play has the last word on when it is over, should its scoring disagree.
    stopped = not outcome.complete
    if stopped:
        outcome = _outcome(match, play, hands, stopped=True)
    if play.forfeited and play.status == PlayState.Status.FINISHED:
        by_choice = resigned_sides(match).issuperset(play.forfeited)
        tell(match.pk, Kind.FORFEITS_RANKED_LAST, Cause.RESIGNED if by_choice else "")
    if outcome.undecided and play.config.when_level == "lot":
        lots = Rng(bytes.fromhex(play.secret), f"lots:{match.pk}").shuffled(outcome.undecided)
        outcome = _outcome(match, play, hands, stopped=stopped, decision=lots)
        reason = _("Level, and decided by lot.")
        tell(match.pk, Kind.TIE_DECIDED, Cause.LOT)
    record_outcome(match, outcome, confirmed=not outcome.undecided, by=SYSTEM, reason=reason)


def _outcome(match: Match, play: PlayState, hands: Sequence[Json], **more: object) -> Outcome:
    with plugin_guard(play.game, secret=True):
        written = {"hands": hands or None, "forfeit": play.forfeited, **more}
        return outcome_of(match, Submission.parse(written))
