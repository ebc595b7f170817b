"""Finding a time to play: the players propose and agree one, before the round's date."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Appointment, Match, Mode, OnlineRound, Role, Round
from league.queries.access import Actor
from league.queries.online.lobby import Lobby, lobby_of
from league.queries.online.views import require_online
from league.services.audit import audit
from league.services.changes import changing, changing_match
from league.services.online.appointments import owe_mail
from league.services.online.starting import show_change
from league.services.permissions import require_role

FURTHEST_AHEAD = timedelta(days=400)


def propose_time(match: Match, time: datetime, *, by: Actor) -> None:
    """It replaces any earlier proposal, and the proposer's side agrees to it."""
    with _arranging(match, by) as (lobby, side):
        _require_ahead(time, "time")
        if lobby.is_overdue:
            raise InvalidInput(_("The date for this round has passed. Check in to play."), "time")
        if lobby.play_by and time > lobby.play_by:
            raise InvalidInput(_("That is after the date by which this round is played."), "time")
        Appointment.objects.filter(match=match).update(proposed_time=time, agreed_by=[side])
        audit(by, "match.time_proposed", match)


def agree_time(match: Match, time: datetime | None = None, *, by: Actor) -> None:
    """`time` is the proposal that the caller saw, which may since have been replaced."""
    with _arranging(match, by) as (lobby, side):
        if lobby.proposed_time is None:
            raise Conflict("nothing_proposed", _("Nobody has proposed a time yet."))
        if time not in (None, lobby.proposed_time):
            raise Conflict("stale_version", _("Another time has just been proposed. Look again."))
        if lobby.standing_time is None:
            raise Conflict(
                "proposal_lapsed", _("That time is no longer possible. Propose another.")
            )
        Appointment.objects.filter(match=match).update(agreed_by=sorted({*lobby.agreed_by, side}))
        audit(by, "match.time_agreed", match)


def set_play_by(round_: Round, play_by: datetime, *, by: Actor) -> None:
    tournament = round_.tournament
    with changing(tournament, by=by):
        if tournament.mode != Mode.ONLINE or OnlineSettings.parse(tournament.online).is_live:
            raise Conflict("not_a_cup", _("Give the tournament days to play each round first."))
        _require_ahead(play_by, "play_by")
        fields = {"play_by": play_by, "is_chased": False}
        OnlineRound.objects.update_or_create(round_id=round_.pk, defaults=fields)
        audit(by, "round.play_by_set", round_)


@contextmanager
def _arranging(match: Match, by: Actor) -> Iterator[tuple[Lobby, int]]:
    require_online(match)
    require_role(by, match.club_id, Role.MEMBER)
    with changing_match(match) as current:
        lobby = lobby_of(current, by)
        if lobby.me is None:
            raise Forbidden(_("Only the players of this match can arrange its time."))
        if not lobby.is_to_arrange:
            raise Conflict("not_to_arrange", _("This match has no time to arrange."))
        yield lobby, lobby.me.side
        owe_mail(match.pk)
        show_change(current)


def _require_ahead(time: datetime, field: str) -> None:
    if not timezone.now() < time < timezone.now() + FURTHEST_AHEAD:
        raise InvalidInput(_("Choose a time in the coming year."), field)
