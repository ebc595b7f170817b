"""Who sits where: the whole hall by surname."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from league.engine.names import filed_as
from league.models import EntryPlayer, Match, Round, Seat

_PLAYER = ("player_id", "player__name", "player__sort_name")


@dataclass(frozen=True)
class SeatingPlace:
    """One player in a seating list. With no table, they have a bye."""

    player: int
    name: str
    sort_name: str
    table: int | None

    @property
    def filed_as(self) -> tuple[str, str]:
        """The name as it is sorted: ("Berg", "Daniël van den")."""
        return filed_as(self.name, self.sort_name)


# A player, and their place in each of some rounds: None where they have no part.
SeatingLine = tuple[SeatingPlace, list[SeatingPlace | None]]


def seating_of(round_: Round) -> list[SeatingPlace]:
    matches = round_.matches.exclude(status=Match.Status.VOID)
    return _by_surname(_seated(matches) + _sitting_out(round_))


def seating_now(round_: Round) -> list[SeatingPlace]:
    """A bracket calls a match as soon as its sides are known, whichever round it is in."""
    if not round_.stage.is_bracket:
        return seating_of(round_)
    called = Match.objects.filter(round__stage=round_.stage, status__in=Match.AT_A_TABLE)
    return _by_surname(_seated(called))


def evening_seating(rounds: Sequence[Round]) -> list[SeatingLine]:
    """Several rounds side by side, by surname."""
    by_round = [{place.player: place for place in seating_of(each)} for each in rounds]
    everyone = {player: place for places in by_round for player, place in places.items()}
    return [
        (place, [places.get(place.player) for places in by_round])
        for place in _by_surname(list(everyone.values()))
    ]


def _seated(matches: QuerySet[Match]) -> list[SeatingPlace]:
    seats = Seat.objects.filter(
        side__match__in=matches.exclude(table=None), side__is_absent=False, player__isnull=False
    )
    rows = seats.values_list(*_PLAYER, "side__match__table")
    return [SeatingPlace(*row) for row in dict.fromkeys(rows)]  # once for all games of a meeting


def _sitting_out(round_: Round) -> list[SeatingPlace]:
    members = EntryPlayer.objects.filter(entry__byes__round=round_)
    return [SeatingPlace(pk, name, key, None) for pk, name, key in members.values_list(*_PLAYER)]


def _by_surname(places: list[SeatingPlace]) -> list[SeatingPlace]:
    return sorted(places, key=lambda place: (place.sort_name, place.player))
