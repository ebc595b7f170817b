from collections.abc import Iterable
from dataclasses import dataclass

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict
from league.models import Entry, EntryPlayer, Mode, Player, Tournament
from league.queries.access import Actor, account_of
from league.queries.games import players_per_entry


@dataclass(frozen=True)
class SelfEntry:
    entry: Entry | None
    partners: Iterable[Player] | None  # those who are still free, if entries are pairs


def is_open_to_members(tournament: Tournament) -> bool:
    """Whether they can enter themselves, and take that back."""
    is_open = tournament.mode == Mode.ONLINE and tournament.status == Tournament.Status.OPEN
    return is_open and OnlineSettings.parse(tournament.online).self_entry


def own_entry(tournament: Tournament, actor: Actor) -> Entry | None:
    user = account_of(actor)
    return tournament.entries.filter(members__player__user=user).first() if user else None


def self_entry(tournament: Tournament, viewer: Actor) -> SelfEntry | None:
    """None unless members can enter themselves, in a game that is still installed."""
    if not is_open_to_members(tournament):
        return None
    try:
        is_for_pairs = players_per_entry(tournament) > 1
    except Conflict:
        return None
    entered = EntryPlayer.objects.filter(tournament=tournament).values("player")
    free = tournament.club.players.exclude(pk__in=entered).exclude(user=account_of(viewer))
    return SelfEntry(own_entry(tournament, viewer), free if is_for_pairs else None)
