import datetime
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef

from league.models import ClubSession, Player
from league.models.seasons import Attendance

RECENT = 12


class Visit(NamedTuple):
    session: ClubSession
    status: str  # "came", "excused" or "absent"


@dataclass(frozen=True)
class AttendanceRecord:
    recent: list[Visit]  # the oldest first
    in_all: int

    @property
    def came(self) -> int:
        return sum(status == "came" for _session, status in self.recent)


def attendance_of(player: Player) -> AttendanceRecord:
    """Over the club's latest sessions that took place, from the player's first one on."""
    today = datetime.datetime.now(ZoneInfo(player.club.time_zone)).date()
    came = Attendance.objects.filter(status__in=Attendance.CAME)
    own = came.filter(player=player)
    first = own.order_by("session__date").values_list("session__date", flat=True).first()
    if first is None:
        return AttendanceRecord([], 0)
    held = player.club.sessions.filter(
        Exists(came.filter(session=OuterRef("pk"))), date__range=(first, max(first, today))
    )
    sessions = list(held.order_by("-date", "-id")[:RECENT])
    words = dict.fromkeys(Attendance.CAME, "came") | {Attendance.Status.EXCUSED: "excused"}
    said = {
        session: words.get(Attendance.Status(status), "absent")
        for session, status in player.attendances.filter(session__in=sessions).values_list(
            "session_id", "status"
        )
    }
    recent = [Visit(session, said.get(session.pk, "absent")) for session in reversed(sessions)]
    return AttendanceRecord(recent, own.count())
