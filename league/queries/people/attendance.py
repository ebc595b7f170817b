import datetime
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from league.models import Attendance, ClubSession, Match, Player, Seat, Tournament

RECENT = 12


class SessionVisit(NamedTuple):
    session: ClubSession
    status: str  # "came", "excused" or "absent"


@dataclass(frozen=True)
class AttendanceRecord:
    recent: list[SessionVisit]  # the oldest first
    in_all: int

    @property
    def came(self) -> int:
        return sum(status == "came" for _session, status in self.recent)


def attendance_of(player: Player) -> AttendanceRecord:
    """Over the club's latest sessions that took place, from the player's first one on."""
    attended = _attended(player)
    if not attended:
        return AttendanceRecord([], 0)
    session = OuterRef("pk")
    took_place = (
        Exists(Attendance.objects.filter(session=session, status__in=Attendance.CAME))
        | Exists(Tournament.objects.filter(club_session=session).exclude(status="open"))
        | Exists(Match.objects.filter(club_session=session))
    )
    held = player.club.sessions.filter(took_place, date__gte=min(attended.values()))
    sessions = list(held.order_by("-date", "-id")[:RECENT])
    excuses = player.attendances.filter(session__in=sessions, status=Attendance.Status.EXCUSED)
    statuses = dict.fromkeys(excuses.values_list("session_id", flat=True), "excused")
    statuses |= dict.fromkeys(attended, "came")
    recent = [SessionVisit(each, statuses.get(each.pk, "absent")) for each in reversed(sessions)]
    return AttendanceRecord(recent, len(attended))


def _attended(player: Player) -> dict[int, datetime.date]:
    """The sessions at which they were ticked off, or else their entry finished a match."""
    ticked = player.attendances.filter(status__in=Attendance.CAME).order_by()
    unticked = player.entered.filter(tournament__club_session__isnull=False).exclude(
        tournament__club_session__in=ticked.values("session")
    )
    # Found through the entry, so that the cost doesn't grow with all the player's other seats.
    played = Seat.objects.filter(entry=OuterRef("entry"), side__match__status=Match.Status.FINISHED)
    sessions = unticked.filter(Exists(played)).order_by()
    return {
        **dict(sessions.values_list("tournament__club_session", "tournament__club_session__date")),
        **dict(ticked.values_list("session", "session__date")),
    }
