from league.engine.online_settings import OnlineSettings
from league.models import Entry, Mode, Tournament
from league.queries.access import Actor, account_of


def is_open_to_members(tournament: Tournament) -> bool:
    """Whether they can enter themselves, and take that back."""
    is_open = tournament.mode == Mode.ONLINE and tournament.status == Tournament.Status.OPEN
    return is_open and OnlineSettings.parse(tournament.online).self_entry


def own_entry(tournament: Tournament, actor: Actor) -> Entry | None:
    user = account_of(actor)
    return tournament.entries.filter(members__player__user=user).first() if user else None
