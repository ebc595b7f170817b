"""A season's champions, and what a club's home page says of its season."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import Prefetch, QuerySet

from league.engine.seasons.presets import PRESETS
from league.engine.seasons.settings import SeasonSettings
from league.errors import Conflict
from league.models import Champion, Club, ExtraTable, Player, Season, SeasonClass
from league.queries.access import Actor, seasons_visible_to
from league.queries.dates_of_play import dated_seasons
from league.queries.seasons.current import fitting_seasons
from league.queries.seasons.roster import uses_roster
from league.queries.seasons.table import leaders_of
from league.queries.sessions.planning import today_at

LEADERS_SHOWN = 3


def with_champions(seasons: QuerySet[Season]) -> QuerySet[Season]:
    champions = Champion.objects.select_related("player", "season_class")
    return seasons.prefetch_related(Prefetch("champions", champions))


@dataclass(frozen=True)
class SeasonTitle:
    season: Season
    table: ExtraTable | None
    season_class: SeasonClass | None
    champions: list[Player]

    @property
    def name(self) -> str:
        """Empty for the one title of a season without classes or further tables."""
        named = (self.table or self.season.table_name, self.season_class)
        return " · ".join(str(each) for each in named if each)


def titles_of(champions: QuerySet[Champion]) -> list[SeasonTitle]:
    titles: dict[object, SeasonTitle] = {}
    for each in champions.select_related("player", "season", "table", "season_class"):
        key = (each.season, each.table, each.season_class)
        titles.setdefault(key, SeasonTitle(*key, [])).champions.append(each.player)
    return list(titles.values())


def season_to_copy(club: Club) -> Season | None:
    """The latest, unless a preset gives all that it has."""
    dated = dated_seasons(club, club.seasons.all())
    if not dated:
        return None
    last = dated[0].season
    is_preset = any(last.config == SeasonSettings.parse(each.settings) for each in PRESETS)
    has_more = last.extra_tables.exists() or uses_roster(last, last.config)
    return last if has_more or not is_preset else None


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
