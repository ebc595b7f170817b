"""Seasons and club sessions: who may see them, which is tonight's, and who came."""

from django.db.models import Prefetch, QuerySet

from league.models import Champion, Club, Season


def with_champions(seasons: QuerySet[Season]) -> QuerySet[Season]:
    champions = Champion.objects.select_related("player")
    return seasons.prefetch_related(Prefetch("champions", champions))


def current_season(club: Club) -> Season | None:
    return club.seasons.filter(closed_at=None).first()
