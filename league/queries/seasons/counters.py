"""The counters that a season's tables can show and rank by."""

from collections.abc import Mapping

from django.db.models import Q
from django.utils.translation import gettext as _

from league.engine.counters import FEWEST, counter_of
from league.engine.seasons.settings import TIEBREAK_NAMES, SeasonSettings
from league.models import Match, Season, Tournament
from league.queries.club_games import games_of
from league.queries.counters import counters_of, headings


def season_counters(season: Season) -> dict[str, str]:
    """Headings by name: of what the season plays, and of the club's own games, which it may."""
    games = [(game.key, game.options) for game in games_of(season.club_id).values()]
    games += Tournament.objects.filter(club_session__season=season).values_list("game", "options")
    planned = {name: text for each in games for name, text in counters_of(*each).items()}
    own = Q(club_session__season=season) | Q(tournament__club_session__season=season)
    return planned | headings(Match.objects.filter(own))


def headings_in(settings: SeasonSettings, season: Season | None) -> dict[str, str]:
    """For the counters that these settings use. One that no game has any more keeps its name."""
    known = season_counters(season) if season and settings.counters_used else {}
    return {name: known.get(name, name) for name in settings.counters_used}


def tiebreak_name(key: str, counters: Mapping[str, str]) -> str:
    if not (counter := counter_of(key)):
        return _(TIEBREAK_NAMES[key])
    text = _("%(counter)s (fewest)") if key.startswith(FEWEST) else _("%(counter)s (most)")
    return text % {"counter": counters.get(counter, counter)}
