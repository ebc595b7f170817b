"""A club's own games. Matches keep the options that they began with, whatever changes here."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from gameplugins.contract import Direction
from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.models import Club, ClubGame, Role, Stage
from league.queries.access import Actor
from league.queries.club_games import forget_games, new_key
from league.queries.games import generic_game
from league.services.audit import audit
from league.services.input_checks import assign
from league.services.locks import lock_club
from league.services.permissions import require_role

MOST_GAMES = 5000
TOGETHER = "together"  # a `winner`, beside the game's own: everyone wins or loses as one


@transaction.atomic
def create_game(club: Club, *, by: Actor, name: str, **options: Any) -> ClubGame:
    """`options` are the generic game's, such as `winner`, `target` and `counters`."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    others = dict(club.games.values_list("key", "name"))
    game = planned_game(club.pk, others, name=name, **options)
    _require_own_name(game, others.values())
    game.save()
    forget_games()
    audit(by, "game.created", game)
    return game


def planned_game(club_id: int, taken: Collection[str], *, name: str, **options: Any) -> ClubGame:
    """Checked but not saved, with a key that is not `taken`. It runs no query."""
    if len(taken) >= MOST_GAMES:
        message = _("A club can have %(most)s games of its own.")
        raise Conflict("too_many_games", message % {"most": MOST_GAMES})
    game = ClubGame(club_id=club_id, options={})
    _fill_in(game, name, options)
    game.key = new_key(club_id, game.name, taken)
    return game


@transaction.atomic
def update_game(game: ClubGame, *, by: Actor, name: str | None = None, **options: Any) -> None:
    """It keeps its key. The options are for the tournaments and plays that are made from now on."""
    require_role(by, game.club_id, Role.ORGANISER)
    _lock(game)
    _fill_in(game, game.name if name is None else name, options)
    _require_own_name(game, game.club.games.exclude(pk=game.pk).values_list("name", flat=True))
    game.save()
    forget_games()
    audit(by, "game.changed", game)


def check_deleting(game: ClubGame) -> None:
    club, key = game.club, game.key
    stages = Stage.objects.filter(tournament__club=club, settings__icontains=f'"{key}"')
    uses = (club.matches.filter(game=key), club.tournaments.filter(game=key), stages)
    if any(each.exists() for each in uses):
        message = _("%(game)s has matches or tournaments, so it stays. You can rename it.")
        raise Conflict("game_in_use", message % {"game": game})


@transaction.atomic
def delete_game(game: ClubGame, *, by: Actor) -> None:
    require_role(by, game.club_id, Role.ORGANISER)
    _lock(game)
    check_deleting(game)
    audit(by, "game.deleted", game)
    game.club.rating_lists.filter(game=game.key).delete()
    game.delete()
    forget_games()


def settings_of(game: ClubGame) -> dict[str, Any]:
    """As `create_game` takes them."""
    together = {"winner": TOGETHER} if game.is_cooperative else {}
    return {"name": game.name, **game.options, **together}


def _lock(game: ClubGame) -> None:
    lock_club(game.club_id)
    try:
        game.refresh_from_db()
    except ClubGame.DoesNotExist:
        raise Conflict("game_deleted", _("This game has just been deleted.")) from None


def _fill_in(game: ClubGame, name: str, options: dict[str, Any]) -> None:
    generic = generic_game()
    if generic is None:
        raise Conflict("game_unavailable", _("A club's own games are switched off on this site."))
    assign(game, {"name": name}, {"name"})
    if "winner" in options:
        if options["winner"] not in (winners := (*Direction, TOGETHER)):
            raise InvalidInput(
                _("Choose one of: %(games)s.") % {"games": ", ".join(winners)}, "winner"
            )
        game.is_cooperative = options["winner"] == TOGETHER
        if game.is_cooperative:
            del options["winner"]
            game.options.pop("winner", None)
    game.options = generic.options_type.parse(game.options | options).as_json()


def _require_own_name(game: ClubGame, others: Collection[str]) -> None:
    if name_key(game.name) in map(name_key, others):
        message = _("The club already has a game called %(name)s.")
        raise InvalidInput(message % {"name": game.name}, "name")
