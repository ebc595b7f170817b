"""Players' records in the games of their teams' fixtures."""

from collections.abc import Collection
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models.functions import Coalesce

from league.models import Match, Seat, Team, Tournament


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
        # The games of a best-of have the place of that best-of.
        place = Coalesce("side__match__part_of__match__game_number", "side__match__game_number")
        seats = seats.alias(place=place).filter(place__in=numbers)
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
    for rank, record in enumerate(ordered, start=1):
        record.rank = first_with.setdefault(_merit(record), rank)
    return ordered


def places_on_card(tournament: Tournament) -> dict[str, list[int]]:
    """Each part of its card by name, with the numbers of its games."""
    found: dict[str, list[int]] = {}
    card = tournament.stages.get(number=1).config.card or ()
    for number, name in enumerate((x.name for x in card for _ in range(x.count)), start=1):
        found.setdefault(name, []).append(number)
    return found


def _merit(record: Average) -> tuple[int, int]:
    return -record.wins, record.played
