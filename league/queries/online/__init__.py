"""What pages and the API may know of online play. They get views, never state."""

from league.queries.online.game_rules import bots_of, online_games, settings_of
from league.queries.online.lobby import (
    Lobby,
    MyMatch,
    has_more_to_play,
    lobby_of,
    my_matches,
    needing_organiser,
    playing_on,
    self_entry,
)
from league.queries.online.narration import Narration
from league.queries.online.replays import Replay, ReplayStep, replay_of
from league.queries.online.seats import SeatOccupant, occupants_of, seat_names, seat_of
from league.queries.online.views import NumberedEvent, PlayView, SandTimer, play_view

__all__ = [
    "Lobby",
    "MyMatch",
    "Narration",
    "NumberedEvent",
    "PlayView",
    "Replay",
    "ReplayStep",
    "SandTimer",
    "SeatOccupant",
    "bots_of",
    "has_more_to_play",
    "lobby_of",
    "my_matches",
    "needing_organiser",
    "occupants_of",
    "online_games",
    "play_view",
    "playing_on",
    "replay_of",
    "seat_names",
    "seat_of",
    "self_entry",
    "settings_of",
]
