"""Finding a time to play, online or at a real table: one side offers, and the others agree."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict, Forbidden, InvalidInput
from league.models import Appointment, Fixture, Match, Mode, OnlineRound, Role, Round
from league.queries.access import Actor
from league.queries.fixtures.dates import teams_at
from league.queries.online.lobby import Lobby, lobby_of, match_to_arrange
from league.queries.sessions.planning import day_at
from league.services.announcements import announce
from league.services.audit import audit
from league.services.changes import changing, changing_match
from league.services.fixtures.dates import book, require_no_clash
from league.services.locks import lock_club
from league.services.online.appointments import owe_mail
from league.services.online.starting import show_change
from league.services.permissions import require_role

FURTHEST_AHEAD = timedelta(days=400)
MOST_OFFERED = 5


def propose_time(
    match: Match,
    time: datetime,
    *,
    by: Actor,
    other_times: Sequence[datetime] = (),
    teams: Collection[int] = (),
) -> None:
    """It replaces any earlier proposal, and the proposer's side agrees to whichever is picked.

    `teams` are those for which the caller has a captain's link.
    """
    if len(other_times) >= MOST_OFFERED:
        raise InvalidInput(_("Offer at most %(n)s times.") % {"n": MOST_OFFERED}, "other_times")
    with _arranging(match, by, teams) as (current, lobby, side):
        for each in (time, *other_times):
            _require_possible(each, current, lobby, "time" if each == time else "other_times")
        first, *others = sorted({time, *other_times})
        _note(current, first, [side], others)
        audit(by, "match.time_proposed", current)


def agree_time(
    match: Match, time: datetime | None = None, *, by: Actor, teams: Collection[int] = ()
) -> None:
    """`time` is the proposal that the caller saw, or picks. It may since have been replaced."""
    with _arranging(match, by, teams) as (current, lobby, side):
        if lobby.proposed_time is None:
            raise Conflict("nothing_proposed", _("Nobody has proposed a time yet."))
        time = time or lobby.standing_time or lobby.proposed_time
        if time not in (lobby.proposed_time, *lobby.other_times):
            raise Conflict("stale_version", _("Another time has just been proposed. Look again."))
        if time not in lobby.standing_times:
            raise Conflict(
                "proposal_lapsed", _("That time is no longer possible. Propose another.")
            )
        if lobby.other_times and side in lobby.agreed_by:
            raise Conflict("own_proposal", _("You offered these times. The other side picks one."))
        _note(current, time, sorted({*lobby.agreed_by, side}))
        if teams_at(current) and side not in lobby.agreed_by:
            fixture = Fixture.objects.get(pk=current.pk)
            fixture.date, fixture.is_postponed = day_at(current.club, time), False
            book(fixture)
        audit(by, "match.time_agreed", current)


def set_time(match: Match, time: datetime, *, by: Actor) -> None:
    """An organiser's word, for players at a real table who can't agree or have no accounts."""
    require_role(by, match.club_id, Role.ORGANISER)
    with changing_match(match_to_arrange(match)) as current:
        if current.mode != Mode.TABLE or teams_at(current):
            raise _nothing_to_arrange()
        if not lobby_of(current, by).is_to_arrange:
            raise _nothing_to_arrange()
        _require_ahead(time, "time")
        _note(current, time, [side.index for side in current.playing_sides])
        _tell_of_change(current)
        audit(by, "match.time_set", current)


def set_play_by(round_: Round, play_by: datetime, *, by: Actor) -> None:
    tournament = round_.tournament
    with changing(tournament, by=by):
        if tournament.mode == Mode.ONLINE and OnlineSettings.parse(tournament.online).is_live:
            raise Conflict("not_a_cup", _("Give the tournament days to play each round first."))
        _require_ahead(play_by, "play_by")
        fields = {"play_by": play_by, "is_chased": False}
        OnlineRound.objects.update_or_create(round_id=round_.pk, defaults=fields)
        audit(by, "round.play_by_set", round_)


@contextmanager
def _arranging(
    match: Match, by: Actor, teams: Collection[int]
) -> Iterator[tuple[Match, Lobby, int]]:
    match = match_to_arrange(match)
    if not set(teams) & set(teams_at(match)):
        require_role(by, match.club_id, Role.MEMBER)
    with transaction.atomic():
        if teams_at(match):
            lock_club(match.club_id)
        with changing_match(match) as current:
            lobby = lobby_of(current, by, teams)
            if lobby.me is None:
                raise Forbidden(_("Only the players of this match can arrange its time."))
            if not lobby.is_to_arrange:
                raise _nothing_to_arrange()
            yield current, lobby, lobby.me.side
            _tell_of_change(current)


def _note(
    match: Match, time: datetime, agreed_by: list[int], others: Sequence[datetime] = ()
) -> None:
    offers = [each.isoformat() for each in others]
    fields = {"proposed_time": time, "other_times": offers, "agreed_by": agreed_by}
    Appointment.objects.update_or_create(match=match, defaults=fields)


def _tell_of_change(match: Match) -> None:
    owe_mail(match.pk)
    if match.mode == Mode.ONLINE:
        show_change(match)
    else:  # a new version would make a scoresheet that is open stale
        announce("match", match.pk)


def _nothing_to_arrange() -> Conflict:
    return Conflict("not_to_arrange", _("This match has no time to arrange."))


def _require_possible(time: datetime, match: Match, lobby: Lobby, field: str) -> None:
    _require_ahead(time, field)
    if lobby.is_overdue and match.mode == Mode.ONLINE:
        raise InvalidInput(_("The date for this round has passed. Check in to play."), field)
    if lobby.play_by and time > lobby.play_by:
        raise InvalidInput(_("That is after the date by which this round is played."), field)
    if teams_at(match):
        require_no_clash(day_at(match.club, time), match, match.fixture.venue)


def _require_ahead(time: datetime, field: str) -> None:
    if not timezone.now() < time < timezone.now() + FURTHEST_AHEAD:
        raise InvalidInput(_("Choose a time in the coming year."), field)
