"""Saying afterwards which of the club's games a tournament was. No result or table moves."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from league.errors import InvalidInput
from league.models import Club, ClubSession, Role, Season, Tournament
from league.queries.access import Actor
from league.queries.games import chosen_ruleset, find_game, games_for
from league.services.audit import audit
from league.services.changes import changing
from league.services.locks import lock_club, lock_tournaments
from league.services.permissions import require_role
from league.services.ratings import outdate_games
from league.services.seasons.checks import require_one_game


def is_assignable(key: str) -> bool:
    """The generic game and a club's own all score alike, so one can stand for another."""
    game = find_game(key)
    return game is not None and game.is_generic


def assignable_tournaments(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.filter(game__in=[x.key for x in games_for(club.pk) if x.is_generic])


@transaction.atomic
def assign_tournaments(club: Club, game: str, ids: Sequence[int], *, by: Actor) -> None:
    """Each keeps its options. Assigning it to its former game undoes this."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    chosen_ruleset(game, {}, club.pk)
    chosen = assignable_tournaments(club).filter(pk__in=ids)
    if not is_assignable(game) or chosen.count() < len(set(ids)):
        message = _("Only this club's tournaments that are scored by points can change their game.")
        raise InvalidInput(message, "tournaments")
    lock_tournaments(chosen)
    games = {game}
    for tournament in chosen.exclude(game=game):
        with changing(tournament, by=by):
            games.add(tournament.game)
            _move(tournament, game, by=by)
    sessions = ClubSession.objects.filter(tournaments__in=ids)
    for season in Season.objects.filter(sessions__in=sessions).distinct():
        require_one_game(season, "tournaments")
    outdate_games(club.pk, games)


def _move(tournament: Tournament, game: str, *, by: Actor) -> None:
    former, tournament.game = tournament.game, game
    tournament.save(update_fields=["game"])
    tournament.matches.filter(game=former).update(game=game)
    ClubSession.objects.filter(pk=tournament.club_session_id or 0).update(version=F("version") + 1)
    audit(by, "game.assigned", tournament, former=former, game=game)
