"""A club's current season and its champions, and what its home page says of them."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Prefetch, QuerySet

from league.errors import Conflict
from league.models import Champion, Club, Season
from league.queries.access import Actor, seasons_visible_to
from league.queries.seasons.table import leaders_of

LEADERS_SHOWN = 3


def with_champions(seasons: QuerySet[Season]) -> QuerySet[Season]:
    champions = Champion.objects.select_related("player")
    return seasons.prefetch_related(Prefetch("champions", champions))


def current_season(club: Club) -> Season | None:
    return club.seasons.filter(closed_at=None).first()


@dataclass(frozen=True)
class SeasonSoFar:
    season: Season
    leaders: list[tuple[int | None, str, Fraction]]


def season_so_far(club: Club, viewer: Actor) -> SeasonSoFar | None:
    season = seasons_visible_to(viewer).filter(club=club).first()
    if season is None:
        return None
    leaders = []
    with suppress(Conflict):
        leaders = leaders_of(season, LEADERS_SHOWN)
    return SeasonSoFar(season, leaders)
