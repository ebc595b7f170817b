"""What pages and the API may know of online play. They get views, never state."""

from league.queries.online.game_rules import bots_of, online_games, settings_of
from league.queries.online.lobby import (
    Lobby,
    MyMatch,
    is_open_to_members,
    lobby_of,
    my_matches,
    needing_organiser,
    own_entry,
    self_entry,
)
from league.queries.online.replays import Replay, ReplayStep, replay_of
from league.queries.online.seats import SeatOccupant, occupants_of, seat_names, seat_of
from league.queries.online.views import NumberedEvent, PlayView, SandTimer, play_view

__all__ = [
    "Lobby",
    "MyMatch",
    "NumberedEvent",
    "PlayView",
    "Replay",
    "ReplayStep",
    "SandTimer",
    "SeatOccupant",
    "bots_of",
    "is_open_to_members",
    "lobby_of",
    "my_matches",
    "needing_organiser",
    "occupants_of",
    "online_games",
    "own_entry",
    "play_view",
    "replay_of",
    "seat_names",
    "seat_of",
    "self_entry",
    "settings_of",
]
