"""The game behind a play, and the settings that it is played under."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Game, Play
from gameplugins.registry import registry
from league.engine.online_settings import OnlineSettings
from league.errors import Conflict
from league.models import Appointment, Match, PlayState
from league.queries.games import game_name, installed_games

logger = logging.getLogger(__name__)

Rules = Play[Any, Any]
NO_BOT = "-"  # stands in where a game has no bots, and plays the timeout moves


class GameFault(Conflict):
    """The plugin is gone, has changed too much, or raised."""


def online_games() -> list[Game[Any, Any]]:
    return [game for game in installed_games() if game.play]


def rules_of(key: str) -> Rules:
    game = registry().games.get(key)
    if game is None or game.play is None:
        message = _("The game %(game)s is not installed, or can't be played online.")
        raise GameFault("game_unavailable", message % {"game": key})
    return game.play


def version_of(key: str) -> int | None:
    game = registry().games.get(key)
    return game.version if game else None


def bots_of(key: str) -> list[str]:
    """Weakest first."""
    return list(rules_of(key).bots)


def stand_in(key: str) -> str:
    """The bot that takes over a seat: of middling strength, so walking away is no way to win."""
    game = registry().games.get(key)
    bots = list(game.play.bots) if game and game.play else []
    return bots[(len(bots) - 1) // 2] if bots else NO_BOT


def settings_of(match: Match) -> OnlineSettings:
    if match.tournament:
        return OnlineSettings.parse(match.tournament.online)
    appointment: Appointment | None = getattr(match, "appointment", None)
    return OnlineSettings.parse(appointment.settings if appointment else {})


def state_of(play: PlayState) -> Any:
    """In the form of the installed game. It is for the game's eyes only."""
    rules, version = rules_of(play.game), version_of(play.game) or 0
    with guarded(play.game):
        if play.state_version == version:
            return rules.load(play.state)
        is_older = play.state_version < version
        upgraded = rules.upgrade(play.state, play.state_version) if is_older else None
        if upgraded is not None:
            return rules.load(upgraded)
    message = _("This match began in a version of %(game)s that the installed one can't continue.")
    raise GameFault("game_changed", message % {"game": game_name(play.game)})


@contextmanager
def guarded(key: str, *, but: type[Exception] = GameFault) -> Iterator[None]:
    """Unlike `plugin_guard` it passes on none of the plugin's words, which may quote a hand."""
    try:
        yield
    except (GameFault, but):
        raise
    except Exception as failure:
        logger.error("The game %s raised %s at %s", key, type(failure).__name__, _place(failure))
        message = _("The game %(game)s ran into a fault of its own. Nothing was changed.")
        raise GameFault("game_failed", message % {"game": game_name(key)}) from None


def _place(failure: BaseException) -> str:
    places, trace = [], failure.__traceback__
    while trace:
        places.append(f"{trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}")
        trace = trace.tb_next
    return " > ".join(places[1:])
