"""Players' records in the games of their teams' fixtures."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from league.models import Match, Seat, Team


@dataclass(slots=True)
class Average:
    player: int
    name: str
    teams: list[str] = field(default_factory=list)
    wins: int = 0
    draws: int = 0
    losses: int = 0
    rank: int = 0

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def percent(self) -> Fraction:
        return round(Fraction(100 * self.wins, self.played), 1)


def averages(
    tournaments: Collection[int], *, team: Team | None = None, numbers: Collection[int] = ()
) -> list[Average]:
    """By most wins, and then by fewest games. A game that was forfeited is in nobody's record.

    `numbers` keeps only the games that have these places on the card.
    """
    seats = Seat.objects.filter(
        player__isnull=False,
        entry__club_team__isnull=False,
        side__match__tournament__in=tournaments,
        side__match__status=Match.Status.FINISHED,
        side__match__part_of__match__status=Match.Status.FINISHED,
    )
    if team:
        seats = seats.filter(entry__club_team=team)
    if numbers:
        seats = seats.filter(side__match__game_number__in=numbers)
    rows = seats.order_by("player__sort_name", "player", "side__match__part_of__date").values_list(
        "player",
        "player__name",
        "entry__name",
        "side__index",
        "side__match__sheet__places",
        "side__match__sheet__forfeited",
    )
    found: dict[int, Average] = {}
    for player, name, team_name, side, places, forfeited in rows:
        if forfeited:
            continue
        record = found.setdefault(player, Average(player, name))
        if team_name not in record.teams:
            record.teams.append(team_name)
        record.wins += places[side] < places[1 - side]
        record.draws += places[side] == places[1 - side]
        record.losses += places[side] > places[1 - side]
    ordered = sorted(found.values(), key=_merit)
    first_with: dict[tuple[int, int], int] = {}
    for place, record in enumerate(ordered, start=1):
        record.rank = first_with.setdefault(_merit(record), place)
    return ordered


def _merit(record: Average) -> tuple[int, int]:
    return -record.wins, record.played
