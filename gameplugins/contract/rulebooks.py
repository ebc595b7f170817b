"""The named ways of playing that a game offers to whoever sets up a tournament."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gameplugins.contract.play import Json


@dataclass(frozen=True)
class RuleBook:
    key: str  # among this game's own; empty for the one that goes by the game's key
    name: str  # it stands among those of other games, so name the game
    options: Json = field(default_factory=dict)  # those that differ from the defaults
    stages: Sequence[Json] = ()  # each a `format` and its `settings`; none leaves that to the host
