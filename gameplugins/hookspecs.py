"""Every hook that Clubnight calls. Plugins are found through the entry-point group `clubnight`."""

from collections.abc import Iterable
from typing import Any

import pluggy

from gameplugins.contract import Game

ENTRY_POINT_GROUP = "clubnight"

hookspec = pluggy.HookspecMarker(ENTRY_POINT_GROUP)
hookimpl = pluggy.HookimplMarker(ENTRY_POINT_GROUP)


@hookspec
def clubnight_games() -> Iterable[Game[Any, Any]]:
    """The games that this plugin adds. Called once, when the first game is looked up."""
    raise NotImplementedError
