"""Following an entry that leaves an online match, comes back to it, or sends a substitute."""

from league.models import Entry, HostEvent, Match, Mode, PlayState, Seat
from league.queries.matches import fresh_match
from league.queries.online.seats import seat_number
from league.services.events import ForfeitUndone, SeatsHandedOver
from league.services.online import clocks
from league.services.online.host_events import Cause, Kind, about_seats, new_event, tell
from league.services.online.saving import locked_play, save_play

_LEAVING = {Entry.Status.WITHDRAWN: Cause.WITHDRAWN, Entry.Status.DISQUALIFIED: Cause.DISQUALIFIED}


def tell_of_leavers(match: Match) -> None:
    """Compares who is out with what has been told, so it says each thing once."""
    seats = Seat.objects.filter(side__match=match).select_related("entry", "side").reverse()
    first_seats = {seat.entry: seat for seat in seats if seat.entry}
    told = list(match.host_events.filter(kind__in=[Kind.FORFEITED, Kind.CALLED_OFF, Kind.RETURNED]))
    is_void = match.status == Match.Status.VOID
    forfeited = match.sheet.forfeited if match.sheet else []
    for entry, seat in first_seats.items():
        was_out = _has_left(seat, told)
        is_out = is_void or seat.side.is_absent or seat.side.index in forfeited
        if is_out and not was_out and not entry.is_active:
            kind = Kind.CALLED_OFF if is_void else Kind.FORFEITED
            tell(match.pk, kind, _LEAVING[Entry.Status(entry.status)], seat=seat)
        elif was_out and not is_out:
            tell(match.pk, Kind.RETURNED, seat=seat)


def seat_again(event: ForfeitUndone) -> None:
    """At a larger table that played on, where a bot has been filling the seat."""
    if event.match.mode != Mode.ONLINE:
        return
    match, play, side = fresh_match(event.match.pk), locked_play(event.match.pk), event.side.index
    if play is None or not play.is_under_way or match.sheet is None:
        return
    if side not in play.forfeited or side in match.sheet.forfeited:
        return
    tell_of_leavers(match)
    people = (seat for seat in event.side.seats.all() if not seat.bot)
    seats = [seat_number(side, seat.position, play.sides) for seat in people]
    play.forfeited.remove(side)
    clocks.hand_back(play, seats)
    save_play(play, events=about_seats(play, seats, Kind.SEAT_GIVEN_BACK))


def seat_substitutes(event: SeatsHandedOver) -> None:
    """At a table that has begun. A substitute plays for themselves, and has missed no turns."""
    before = {seat.pk: seat for seat in event.seats}
    seats = Seat.objects.filter(
        pk__in=before, side__is_absent=False, side__match__play__status__in=PlayState.UNDER_WAY
    )
    for seat in seats.select_related("side"):
        play = locked_play(seat.side.match_id)
        assert play is not None
        number = seat_number(seat.side.index, seat.position, play.sides)
        news = [new_event(play.match_id, Kind.SUBSTITUTED, seq=play.seq, seat=before[seat.pk])]
        if seat.bot:
            clocks.hand_to_bot(play, [number], seat.bot)
        elif seat.side.index not in play.forfeited:
            if play.bots[number] and not before[seat.pk].bot:
                news.append(new_event(play.match_id, Kind.SEAT_GIVEN_BACK, seq=play.seq, seat=seat))
            clocks.hand_back(play, [number])
        save_play(play, events=news)


def _has_left(seat: Seat, told: list[HostEvent]) -> bool:
    own = [each for each in told if each.seat_id == seat.pk]
    comings_and_goings = [e for e in own if e.kind == Kind.RETURNED or e.cause in _LEAVING.values()]
    return bool(comings_and_goings) and comings_and_goings[-1].kind != Kind.RETURNED
