"""Which session is tonight's, which are still to come, and who has answered."""

import datetime
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from league.models import Attendance, Club, ClubSession, Player, Tournament
from league.queries.access import Actor, own_player

NIGHT_ENDS = datetime.timedelta(hours=4)


def with_counts(sessions: QuerySet[ClubSession]) -> QuerySet[ClubSession]:
    """Adds `coming` and `came`."""
    return sessions.annotate(
        coming=Count("attendances", filter=Q(attendances__status=Attendance.Status.COMING)),
        came=Count("attendances", filter=Q(attendances__status__in=Attendance.CAME)),
    ).order_by("date", "id")


def with_answers(sessions: QuerySet[ClubSession], player: Player | None) -> QuerySet[ClubSession]:
    """Adds `answer`, the status of this player's attendance."""
    own = Attendance.objects.filter(session=OuterRef("pk"), player=player.pk if player else 0)
    return sessions.annotate(answer=Subquery(own.values("status")))


def today_at(club: Club) -> datetime.date:
    """By the club's clock. An evening that runs past midnight keeps its date until four."""
    return (timezone.now().astimezone(ZoneInfo(club.time_zone)) - NIGHT_ENDS).date()


def tonights_session(club: Club) -> ClubSession | None:
    return club.sessions.filter(date=today_at(club), is_cancelled=False).first()


def coming_sessions(club: Club) -> QuerySet[ClubSession]:
    return club.sessions.filter(date__gte=today_at(club))


def still_to_come(club: Club) -> QuerySet[ClubSession]:
    return coming_sessions(club).filter(tournaments=None, loose_matches=None)


def has_play(session: ClubSession) -> bool:
    return session.tournaments.exists() or session.loose_matches.exists()


@dataclass(frozen=True)
class NextSession:
    session: ClubSession  # with its counts, and the `answer` of `me`
    me: Player | None
    has_begun: bool
    is_due: bool  # tonight's, and still to begin


def next_session(club: Club, member: Actor) -> NextSession | None:
    """Sessions are for members: the caller checks."""
    me = own_player(member, club)
    coming = coming_sessions(club).filter(is_cancelled=False)
    session = with_answers(with_counts(coming), me).first()
    if session is None:
        return None
    is_tonight = session.date == today_at(club)
    has_begun = is_tonight and session.tournaments.exclude(status=Tournament.Status.OPEN).exists()
    return NextSession(session, me, has_begun, is_due=is_tonight and not has_begun)
