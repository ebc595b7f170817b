"""Which session is tonight's, which are still to come, and who has answered."""

import datetime
from zoneinfo import ZoneInfo

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from league.models import Attendance, Club, ClubSession, Player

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
