"""Who is coming, and who is there."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Attendance, ClubSession, Player, Role
from league.queries.access import Actor, own_player
from league.queries.sessions.planning import today_at
from league.services.audit import audit
from league.services.input_checks import no_such_player
from league.services.sessions.planning import changing_session


def reply(session: ClubSession, *, coming: bool, by: Actor) -> None:
    """A member's own answer. Saying no in time is what makes an absence excused."""
    with changing_session(session, by=by, role=Role.MEMBER):
        player = own_player(by, session.club)
        if player is None:
            message = _("Your account is not linked to a player. Ask an organiser to invite you.")
            raise Conflict("no_player", message)
        require_going_ahead(session)
        came = session.attendances.filter(player=player, status__in=Attendance.CAME)
        if session.date < today_at(session.club) or came.exists():
            raise Conflict("too_late", _("It is too late to answer. An organiser can change it."))
        status = Attendance.Status.COMING if coming else Attendance.Status.EXCUSED
        mark(session, [player.pk], status)
        audit(by, "session.answered", session, player=player.pk, status=status)


def set_attendance(
    session: ClubSession, player: Player, status: Attendance.Status | None, *, by: Actor
) -> None:
    """Puts the list right, and touches no tournament. None takes the player off it."""
    with changing_session(session, by=by):
        require_players(session, [player.pk], "player")
        if status is None:
            session.attendances.filter(player=player).delete()
        else:
            mark(session, [player.pk], status)
        audit(by, "session.attendance_changed", session, player=player.pk, status=status)


def mark(session: ClubSession, players: Iterable[int], status: Attendance.Status) -> None:
    """Call it inside `changing_session`."""
    Attendance.objects.bulk_create(
        [Attendance(session=session, player_id=each, status=status) for each in set(players)],
        update_conflicts=True,
        unique_fields=["session", "player"],
        update_fields=["status"],
    )


def require_players(session: ClubSession, players: Collection[int], field: str) -> None:
    if set(players) - set(session.club.players.values_list("id", flat=True)):
        raise no_such_player(field)


def require_going_ahead(session: ClubSession) -> None:
    if session.is_cancelled:
        raise Conflict("session_cancelled", _("This session is cancelled."))
