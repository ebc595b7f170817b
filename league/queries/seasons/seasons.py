"""A season's champions, and what a club's home page says of its season."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Prefetch, QuerySet

from league.errors import Conflict
from league.models import Champion, Club, Season
from league.queries.access import Actor, seasons_visible_to
from league.queries.dates_of_play import dated_seasons
from league.queries.seasons.current import fitting_seasons
from league.queries.seasons.table import leaders_of
from league.queries.sessions.planning import today_at

LEADERS_SHOWN = 3


def with_champions(seasons: QuerySet[Season]) -> QuerySet[Season]:
    champions = Champion.objects.select_related("player")
    return seasons.prefetch_related(Prefetch("champions", champions))


@dataclass(frozen=True)
class SeasonSoFar:
    season: Season
    leaders: list[tuple[int | None, str, Fraction]]


def season_so_far(club: Club, viewer: Actor) -> SeasonSoFar | None:
    """The current one or, between seasons, the latest."""
    dated = dated_seasons(club, seasons_visible_to(viewer))
    if not dated:
        return None
    season = next(iter(fitting_seasons(dated, today_at(club))), dated[0].season)
    leaders = []
    with suppress(Conflict):
        leaders = leaders_of(season, LEADERS_SHOWN)
    return SeasonSoFar(season, leaders)
