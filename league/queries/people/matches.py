"""A player's finished matches, from their own side of the table."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from league.engine.ratings import DRAWN, LOST, WON, mark_of
from league.models import Match, Mode, Player, Seat, Side
from league.queries.access import public_seats
from league.queries.dates_of_play import latest_seats
from league.queries.matches import with_sides

UNDECIDED = "-"  # a solo score, or a play that nobody won


@dataclass(frozen=True)
class PlayedMatch:
    match: Match
    day: datetime.date
    own: Side
    partners: list[Seat]
    others: list[Side]

    @property
    def outcome(self) -> str:
        """As in a player's form: W, D or L, or the place at a larger table."""
        place = self.own.place
        if place is None or self.own.forfeited:
            return "L"
        sheet = self.match.sheet
        if sheet and (sheet.is_only_a_score or (self.others and min(sheet.places) > 1)):
            return UNDECIDED
        shared = any(side.place == 1 for side in self.others)
        return mark_of(LOST if place > 1 else DRAWN if shared else WON, place, 1 + len(self.others))


def match_ids_of(
    player: Player, *, public_only: bool, game: str = "", met: int | None = None
) -> QuerySet[Seat, int]:
    """The latest first. `met` keeps those at which that player sat too."""
    seats = public_seats() if public_only else Seat.objects.all()
    seats = seats.filter(player=player, side__match__status=Match.Status.FINISHED)
    if game:
        seats = seats.filter(side__match__game=game)
    if met:
        seats = seats.filter(side__match__in=Side.objects.filter(seats__player=met).values("match"))
    return latest_seats(seats, player.club).values_list("side__match_id", flat=True)


def played_matches(player: Player, ids: Iterable[int]) -> list[PlayedMatch]:
    ids = list(ids)
    matches = Match.objects.select_related("club_session", "tournament__club_session")
    found = with_sides(matches).in_bulk(ids)
    zone = ZoneInfo(player.club.time_zone)
    return [_from_own_side(player, found[pk], zone) for pk in ids if pk in found]


def _from_own_side(player: Player, match: Match, zone: ZoneInfo) -> PlayedMatch:
    sides = [side for side in match.sides.all() if side.seats.all()]
    own = next(side for side in sides if player.pk in side.player_ids)
    partners = [seat for seat in own.seats.all() if seat.player_id != player.pk]
    others = [side for side in sides if side is not own]
    return PlayedMatch(match, _day_of(match, zone), own, partners, others)


def _day_of(match: Match, zone: ZoneInfo) -> datetime.date:
    """The day on which it counts for ratings."""
    tournament, session = match.tournament, match.club_session
    if tournament:
        session = tournament.club_session if tournament.mode == Mode.TABLE else None
    days = [match.played_at and match.played_at.astimezone(zone).date(), session and session.date]
    return min(day for day in days if isinstance(day, datetime.date))
