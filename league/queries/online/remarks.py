"""What has been said at a table. Only its own players read it."""

from league.models import Match, Remark
from league.queries.online.lobby import Lobby


def remarks_at(match: Match, lobby: Lobby) -> list[Remark]:
    """Oldest first, by those who sit there now."""
    if lobby.me is None:
        return []
    people = [each.player for each in lobby.sitters if each.player]
    return list(match.remarks.filter(player__in=people).select_related("player"))
