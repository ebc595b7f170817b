"""What a season will take: nothing once it is closed, and one game if it adds up scores."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.engine.seasons.settings import SeasonSettings
from league.engine.seasons.table import mixed_scores
from league.errors import Conflict, InvalidInput
from league.models import ClubSession, Match, Role, Season, Stage, Tournament
from league.queries.access import Actor
from league.queries.games import ruleset
from league.services.locks import lock_club
from league.services.permissions import require_role


@contextmanager
def changing_season(season: Season, *, by: Actor) -> Iterator[None]:
    """One transaction, with the season as it is now."""
    require_role(by, season.club_id, Role.ORGANISER)
    with transaction.atomic():
        lock_club(season.club_id)
        season.refresh_from_db()
        yield


def require_season_open(season: Season | None) -> None:
    if season and Season.objects.filter(pk=season.pk).exclude(closed_at=None).exists():
        message = _("The season %(season)s is closed. Reopen it first.") % {"season": season}
        raise Conflict("season_closed", message)


def counts_loose_matches(season: Season) -> bool:
    return any(each.count_friendlies for each in _settings_of(season))


def adds_loose_scores(season: Season) -> bool:
    return any(each.count_friendlies and each.adds_scores for each in _settings_of(season))


def _settings_of(season: Season) -> list[SeasonSettings]:
    return [season.config, *(table.config for table in season.extra_tables.all())]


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
    scoring = [each for each in _settings_of(season) if each.adds_scores]
    if not scoring:
        return
    tournaments = Tournament.objects.filter(club_session__season=season)
    tournaments = tournaments.exclude(pk=but.pk if but and but.pk else 0)
    played = [*adding, *tournaments.values_list("game", "options")]
    if any(each.count_friendlies for each in scoring):
        loose = Match.objects.filter(club_session__season=season).exclude(status=Match.Status.VOID)
        played += loose.order_by().values_list("game", "options").distinct()
    directions = {_direction(game, options) for game, options in played} - {None}
    games = {game for game, _options in played}
    for keys in Stage.objects.filter(tournament__in=tournaments).values_list(
        "settings__games", flat=True
    ):
        games.update(filter(None, keys or ()))
    if len(directions) > 1 or len(games) > 1:
        raise InvalidInput(mixed_scores(), *path)


def _direction(game: str, options: Json) -> str | None:
    try:
        rules = ruleset(game, options)
    except Conflict:
        return None
    return rules.direction
