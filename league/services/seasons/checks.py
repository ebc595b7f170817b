"""What a season will take: nothing once it is closed, and one game if it adds up scores."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.seasons.table import mixed_scores
from league.errors import Conflict, InvalidInput
from league.models import ClubSession, Match, Season, Tournament
from league.queries.games import ruleset


def require_season_open(season: Season | None) -> None:
    if season and Season.objects.filter(pk=season.pk).exclude(closed_at=None).exists():
        message = _("The season %(season)s is closed. Reopen it first.") % {"season": season}
        raise Conflict("season_closed", message)


def require_room_for(
    session: ClubSession | None, game: str, options: Json, *, but: Tournament | None = None
) -> None:
    """Before a tournament joins a session. `but` is the tournament, if it is already saved."""
    if session and session.season:
        require_season_open(session.season)
        require_one_game(session.season, "game", adding=[(game, options)], but=but)


def require_one_game(
    season: Season,
    *path: str,
    adding: Iterable[tuple[str, Json]] = (),
    but: Tournament | None = None,
) -> None:
    """One game that is won both high and low is two games."""
    settings = season.config
    if settings.points_by != "score":
        return
    tournaments = Tournament.objects.filter(club_session__season=season)
    played = [*adding, *tournaments.exclude(pk=but.pk if but else 0).values_list("game", "options")]
    if settings.count_friendlies:
        loose = Match.objects.filter(club_session__season=season).exclude(status=Match.Status.VOID)
        played += loose.order_by().values_list("game", "options").distinct()
    directions = {_direction(game, options) for game, options in played} - {None}
    if len(directions) > 1 or len({game for game, _options in played}) > 1:
        raise InvalidInput(mixed_scores(), *path)


def _direction(game: str, options: Json) -> str | None:
    try:
        rules = ruleset(game, options)
    except Conflict:
        return None
    return rules.direction
