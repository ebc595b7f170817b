"""The seasons' part in making one player of two."""

from django.db.models import Q, QuerySet

from league.models import Attendance, Player, Season


def closed_seasons_of_both(keep: Player, duplicate: Player) -> list[Season]:
    """Their two lines become one there, so these have to be added up again."""
    return list(_closed_seasons_of(keep) & _closed_seasons_of(duplicate))


def keep_best_attendance(keep: Player, duplicate: Player) -> None:
    """Someone who came under either name was there."""
    status = Attendance.Status
    rising = [status.COMING, status.EXCUSED, status.LEFT, status.PRESENT]
    for index, better in enumerate(rising):
        sessions = duplicate.attendances.filter(status=better).values("session")
        worse = keep.attendances.filter(session__in=sessions, status__in=rising[:index])
        worse.update(status=better)


def _closed_seasons_of(player: Player) -> QuerySet[Season]:
    played = Q(pk__in=player.frozen_turnouts.values("session__season"))
    adjusted = Q(pk__in=player.season_adjustments.values("season"))
    return Season.objects.filter(played | adjusted, closed_at__isnull=False)
