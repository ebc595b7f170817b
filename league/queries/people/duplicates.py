from dataclasses import dataclass

from league.engine.names import Likeness, likely_duplicates
from league.models import Club, Player, Seat

MOST_SUGGESTED = 100


@dataclass(frozen=True)
class SuspectedDuplicate:
    first: Player  # the older record
    second: Player
    likeness: Likeness


def suspected_duplicates(club: Club) -> list[SuspectedDuplicate]:
    """For organisers. Two who shared a table, or who each have an account, are two people."""
    players = club.players.in_bulk()
    alike = likely_duplicates({pk: (each.name, each.email) for pk, each in players.items()})
    matches: dict[int, set[int]] = {player: set() for pair in alike for player in pair}
    seats = Seat.objects.filter(player__in=matches).order_by()
    for player, match in seats.values_list("player_id", "side__match_id"):
        matches[player].add(match)
    return [
        SuspectedDuplicate(players[one], players[other], likeness)
        for (one, other), likeness in alike.items()
        if matches[one].isdisjoint(matches[other])
        and not (players[one].user_id and players[other].user_id)
    ][:MOST_SUGGESTED]
