"""The game behind a play, and the settings that it is played under."""

from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Game, Play
from gameplugins.registry import registry
from league.engine.online_settings import OnlineSettings
from league.errors import GameFault
from league.models import Appointment, Match, PlayState
from league.queries.games import find_game, game_name, installed_games, plugin_guard

Rules = Play[Any, Any]
NO_BOT = "-"  # stands in where a game has no bots, and plays the timeout moves


def online_games() -> list[Game[Any, Any]]:
    return [game for game in installed_games() if game.play]


def rules_of(key: str) -> Rules:
    game = registry().games.get(key)
    if game is None or game.play is None:
        message = _("The game %(game)s is not installed, or can't be played online.")
        raise GameFault("game_unavailable", message % {"game": key})
    return game.play


def version_of(key: str) -> int | None:
    game = find_game(key)
    return game.version if game else None


def bots_of(key: str) -> list[str]:
    """Weakest first."""
    return list(rules_of(key).bots)


def stand_in(key: str) -> str:
    """The bot that takes over a seat: of middling strength, so walking away is no way to win."""
    game = registry().games.get(key)
    bots = list(game.play.bots) if game and game.play else []
    return bots[(len(bots) - 1) // 2] if bots else NO_BOT


def verdict_events(key: str) -> frozenset[str]:
    game = registry().games.get(key)
    return game.play.verdict_events if game and game.play else frozenset()


def settings_of(match: Match) -> OnlineSettings:
    if match.tournament:
        return OnlineSettings.parse(match.tournament.online)
    appointment: Appointment | None = getattr(match, "appointment", None)
    return OnlineSettings.parse(appointment.settings if appointment else {})


def state_of(play: PlayState) -> Any:
    """In the form of the installed game. It is for the game's eyes only."""
    rules, version = rules_of(play.game), version_of(play.game) or 0
    with plugin_guard(play.game, secret=True):
        if play.state_version == version:
            return rules.load(play.state)
        is_older = play.state_version < version
        upgraded = rules.upgrade(play.state, play.state_version) if is_older else None
        if upgraded is not None:
            return rules.load(upgraded)
    message = _("This match began in a version of %(game)s that the installed one can't continue.")
    raise GameFault("game_changed", message % {"game": game_name(play.game)})
