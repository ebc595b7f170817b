"""Writing down an online match as a scorer would have."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json, Rng
from league.engine.sheets import Outcome, Submission
from league.models import Match
from league.models.online import PlayState
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match, outcome_of
from league.queries.online.rules import guarded
from league.services.changes import changing_match
from league.services.locks import lock_match, lock_tournament
from league.services.online.saving import Overtaken
from league.services.results import record_outcome
from league.services.sheets import add_revision


@contextmanager
def changing_result(play: PlayState) -> Iterator[Match]:
    """A match that plays on leaves its tournament's status as it is, which saves working it out."""
    try:
        match = fresh_match(play.match_id)
    except Match.DoesNotExist:
        raise Overtaken from None
    if not play.is_under_way:
        with changing_match(match) as current:
            yield current
        return
    with transaction.atomic():
        if match.tournament:
            lock_tournament(match.tournament)
        lock_match(match)
        match.refresh_from_db(fields=["version", "status", "table"])
        yield match


def note_hands(match: Match, play: PlayState, hands: Sequence[Json]) -> None:
    """The score so far, for the bracket and the hall."""
    add_revision(match, _outcome(match, play, hands, keep_open=True), confirmed=False)


def write_result(match: Match, play: PlayState, hands: Sequence[Json]) -> None:
    outcome, reason = _outcome(match, play, hands), ""
    # The game's play has the last word on when it is over, should its scoring disagree.
    stopped = not outcome.complete
    if stopped:
        outcome = _outcome(match, play, hands, stopped=True)
    if outcome.undecided and play.config.when_level == "lot":
        lots = Rng(bytes.fromhex(play.secret), f"lots:{match.pk}").shuffled(outcome.undecided)
        outcome = _outcome(match, play, hands, stopped=stopped, decision=lots)
        reason = _("Level, and decided by lot.")
    record_outcome(match, outcome, confirmed=not outcome.undecided, by=SYSTEM, reason=reason)


def _outcome(match: Match, play: PlayState, hands: Sequence[Json], **more: object) -> Outcome:
    with guarded(play.game):
        written = {"hands": hands or None, "forfeit": play.forfeited, **more}
        return outcome_of(match, Submission.parse(written))
