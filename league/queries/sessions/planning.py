"""Which session is tonight's, which are still to come, and who has answered."""

import datetime
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from league.models import Attendance, Club, ClubSession, Player, Tournament
from league.queries.access import Actor, own_player

NIGHT_ENDS = datetime.timedelta(hours=4)


def with_counts(sessions: QuerySet[ClubSession]) -> QuerySet[ClubSession]:
    """Adds `coming` and `came`."""
    return sessions.annotate(
        coming=Count("attendances", filter=Q(attendances__status=Attendance.Status.COMING)),
        came=Count("attendances", filter=Q(attendances__status__in=Attendance.CAME)),
    ).order_by("date", F("time").asc(nulls_last=True), "id")


def with_answers(sessions: QuerySet[ClubSession], player: Player | None) -> QuerySet[ClubSession]:
    """Adds `answer`, the status of this player's attendance."""
    own = Attendance.objects.filter(session=OuterRef("pk"), player=player.pk if player else 0)
    return sessions.annotate(answer=Subquery(own.values("status")))


def day_at(club: Club, moment: datetime.datetime) -> datetime.date:
    """By the club's clock. An evening that runs past midnight keeps its date until four."""
    return (moment.astimezone(ZoneInfo(club.time_zone)) - NIGHT_ENDS).date()


def today_at(club: Club) -> datetime.date:
    return day_at(club, timezone.now())


def tonights_sessions(club: Club) -> QuerySet[ClubSession]:
    return _in_turn(club.sessions.filter(date=today_at(club)))


def tonights_session(club: Club) -> ClubSession | None:
    return tonights_sessions(club).first()


def _in_turn(sessions: QuerySet[ClubSession]) -> QuerySet[ClubSession]:
    """Those that go ahead. Within a day, one under way comes first, and one that is over last."""
    own = Tournament.objects.filter(club_session=OuterRef("pk"))
    turn = Case(
        When(Exists(own.filter(status=Tournament.Status.RUNNING)), then=0),
        When(Exists(own.filter(status=Tournament.Status.FINISHED)), then=2),
        default=1,
    )
    by_clock = F("time").asc(nulls_last=True)
    return sessions.filter(is_cancelled=False).order_by("date", turn, by_clock, "id")


def coming_sessions(club: Club) -> QuerySet[ClubSession]:
    return club.sessions.filter(date__gte=today_at(club))


def still_to_come(club: Club) -> QuerySet[ClubSession]:
    return coming_sessions(club).filter(tournaments=None, loose_matches=None)


def has_play(session: ClubSession) -> bool:
    return session.tournaments.exists() or session.loose_matches.exists()


def has_begun(session: ClubSession) -> bool:
    return session.tournaments.exclude(status=Tournament.Status.OPEN).exists()


def can_start(session: ClubSession) -> bool:
    """Whether it has a first round to draw."""
    return (
        not has_begun(session) or session.tournaments.filter(status=Tournament.Status.OPEN).exists()
    )


def later_in_series(session: ClubSession) -> list[ClubSession]:
    """Those that can be changed along with it: not played, and in no closed season."""
    if session.series is None:
        return []
    later = session.club.sessions.filter(series=session.series, date__gt=session.date)
    return list(later.filter(tournaments=None, loose_matches=None, season__closed_at=None))


@dataclass(frozen=True)
class NextSession:
    session: ClubSession  # with its counts, and the `answer` of `me`
    me: Player | None
    has_begun: bool
    is_due: bool  # tonight's, and still to begin


def next_session(club: Club, member: Actor) -> NextSession | None:
    """Sessions are for members: the caller checks."""
    me = own_player(member, club)
    session = _in_turn(with_answers(with_counts(coming_sessions(club)), me)).first()
    if session is None:
        return None
    is_tonight = session.date == today_at(club)
    begun = is_tonight and has_begun(session)
    return NextSession(session, me, begun, is_due=is_tonight and not begun)
