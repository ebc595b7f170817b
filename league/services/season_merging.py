"""The seasons' part in making one player of two."""

from django.db.models import F

from league.models import ClubSession, Player, Season
from league.models.seasons import Attendance
from league.services.seasons import freeze


def merge_season_records(keep: Player, duplicate: Player) -> None:
    """Call it in the merge's transaction, once seats and entries point at `keep`.

    A closed season that lists both is added up again, so its champion may change.
    """
    kept = keep.attendances.values("session_id")
    came = duplicate.attendances.filter(status__in=Attendance.CAME).values("session_id")
    absent = keep.attendances.filter(session__in=came).exclude(status__in=Attendance.CAME)
    absent.update(status=Attendance.Status.PRESENT)
    duplicate.attendances.filter(session__in=kept).delete()
    duplicate.attendances.update(player=keep)

    in_both = _closed_seasons_of(keep) & _closed_seasons_of(duplicate)
    duplicate.season_adjustments.update(player=keep)
    duplicate.frozen_turnouts.update(player=keep)
    duplicate.titles.update(player=keep)
    for season in Season.objects.filter(pk__in=in_both):
        freeze(season)
    ClubSession.objects.filter(club=keep.club_id).update(version=F("version") + 1)


def _closed_seasons_of(player: Player) -> set[int | None]:
    adjusted = player.season_adjustments.exclude(season__closed_at=None)
    return {
        *player.frozen_turnouts.values_list("session__season_id", flat=True),
        *adjusted.values_list("season_id", flat=True),
    }
