"""Finds the installed games. A plugin that is broken in any way costs only itself."""

import inspect
import logging
import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import MappingProxyType
from typing import Any

import pluggy

from gameplugins import hookspecs
from gameplugins.contract import Game, Hand, Options, Play, _

DISABLED_VARIABLE = "CLUBNIGHT_DISABLED_GAMES"
_KEY = re.compile(r"[a-z0-9][a-z0-9_-]{0,49}")
_REQUIRED = {"key": str, "version": int, "name": str, "rules": str, "players": range}

logger = logging.getLogger(__name__)


class UnknownGame(LookupError):
    """No installed, enabled game has this key."""


class BrokenPlugin(Exception):
    """A plugin loaded, but doesn't keep to the contract."""


@dataclass(frozen=True)
class Failure:
    plugin: str
    reason: str


@dataclass(frozen=True)
class Registry:
    games: Mapping[str, Game[Any, Any]]  # in order of key
    failures: tuple[Failure, ...] = ()
    locale_folders: tuple[Path, ...] = ()

    def get(self, key: str) -> Game[Any, Any]:
        if key not in self.games:
            raise UnknownGame(
                _("The game “%(key)s” is not installed, or is switched off. Available: %(keys)s.")
                % {"key": key, "keys": ", ".join(self.games) or "–"}
            )
        return self.games[key]


@cache
def registry() -> Registry:
    """The games of this process, without those that the environment switches off."""
    names = os.environ.get(DISABLED_VARIABLE, "").split(",")
    return load_registry(disabled={name.strip() for name in names})


def load_registry(extra_plugins: Iterable[object] = (), disabled: Collection[str] = ()) -> Registry:
    """Loads the installed plugins, then `extra_plugins`. `disabled` names games or plugins."""
    games: dict[str, Game[Any, Any]] = {}
    failures: list[Failure] = []
    folders: list[Path] = []
    for name, load in _sources(extra_plugins):
        if name in disabled:
            continue
        try:
            plugin = load()
            found = [game for game in _games_of(plugin) if game.key not in disabled]
            _check_keys(found, taken=games)
        except (Exception, SystemExit) as error:
            logger.debug("The plugin %s failed to load.", name, exc_info=True)
            failures.append(Failure(name, _reason(error)))
            continue
        games.update((game.key, game) for game in found)
        if found:
            folders.extend(_locale_folders(plugin, *_classes_of(found)))
    return Registry(
        MappingProxyType(dict(sorted(games.items()))),
        tuple(failures),
        tuple(dict.fromkeys(folders)),
    )


def _sources(extra_plugins: Iterable[object]) -> Iterator[tuple[str, Callable[[], object]]]:
    for point in sorted(entry_points(group=hookspecs.ENTRY_POINT_GROUP), key=_built_in_first):
        yield point.name, point.load
    for plugin in extra_plugins:
        yield getattr(plugin, "__name__", type(plugin).__name__), partial(_itself, plugin)


def _built_in_first(point: EntryPoint) -> tuple[bool, str]:
    """So that a newcomer that repeats a key never takes over a game with stored matches."""
    return not point.value.startswith(f"{__package__}."), point.name


def _itself(plugin: object) -> object:
    return plugin


def _games_of(plugin: object) -> list[Game[Any, Any]]:
    # A manager of its own, since pluggy abandons a hook call at the first exception.
    manager = pluggy.PluginManager(hookspecs.ENTRY_POINT_GROUP)
    manager.add_hookspecs(hookspecs)
    manager.register(plugin)
    manager.check_pending()
    answers = manager.hook.clubnight_games()
    if not answers or not isinstance(answers[0], Iterable):
        raise BrokenPlugin("It needs a @hookimpl clubnight_games() that returns a list of games.")
    return [_checked(game) for game in answers[0]]


def _checked(game: object) -> Game[Any, Any]:
    if not isinstance(game, Game):
        raise BrokenPlugin(f"clubnight_games() gave {game!r:.80}, which is not a Game object.")
    label = type(game).__name__
    for name, kind in _REQUIRED.items():
        if not isinstance(getattr(game, name, None), kind):
            raise BrokenPlugin(f"{label}.{name} must be of type {kind.__name__}.")
    if not _KEY.fullmatch(game.key):
        raise BrokenPlugin(f"{label}.key must be 1 to 50 small letters, digits, - or _.")
    for name, base in (("options_type", Options), ("hand_type", Hand)):
        model = getattr(game, name, None)
        if not (isinstance(model, type) and issubclass(model, base)):
            raise BrokenPlugin(f"{label}.{name} must be a subclass of {base.__name__}.")
        model.model_json_schema()  # One that fails would take the list of all games with it.
    if not isinstance(game.play, Play | None):
        raise BrokenPlugin(f"{label}.play must be a Play object or None.")
    game.options_type.parse({})  # Every option needs a default.
    return game


def _check_keys(found: Iterable[Game[Any, Any]], taken: Iterable[str]) -> None:
    seen = set(taken)
    for game in found:
        if game.key in seen:
            raise BrokenPlugin(f"Another game already has the key “{game.key}”.")
        seen.add(game.key)


def _reason(error: BaseException) -> str:
    return str(error) if isinstance(error, BrokenPlugin) else f"{type(error).__name__}: {error}"


def _classes_of(games: Iterable[Game[Any, Any]]) -> Iterator[type]:
    """With their bases, since a package that games share has a catalogue of its own."""
    for game in games:
        yield from (*type(game).__mro__, *type(game.play).__mro__)


def _locale_folders(*owners: object) -> Iterator[Path]:
    for owner in owners:
        file = getattr(inspect.getmodule(owner), "__file__", None)
        if file and (folder := Path(file).with_name("locale")).is_dir():
            yield folder
