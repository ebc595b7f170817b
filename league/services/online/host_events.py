"""Writing down what the host does to a match. `queries.online.narration` tells it in words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from django.utils import timezone

from league.models import Appointment, HostEvent, Match, PlayState, Seat

Kind: TypeAlias = HostEvent.Kind
Cause: TypeAlias = HostEvent.Cause
Told = list[HostEvent]


def tell(
    match_id: int, kind: Kind, cause: str = "", *, seat: Seat | None = None, seconds: int = 0
) -> None:
    """In the transaction that does it. It takes its place after the moves that are saved."""
    seq = PlayState.objects.filter(match_id=match_id).values_list("seq", flat=True).first()
    new_event(match_id, kind, cause, seq=seq, seat=seat, seconds=seconds).save()


@contextmanager
def telling(match: Match) -> Iterator[Told]:
    """Inside `changing_match`. After the block, the list has what was told in it."""
    last = match.host_events.last()
    told: Told = []
    yield told
    # A timeout needs no lock on the match, so one may have come in between.
    since = match.host_events.filter(pk__gt=last.pk if last else 0)
    told += since.exclude(kind=Kind.TIMED_OUT).select_related("player")


def new_event(
    match_id: int,
    kind: Kind,
    cause: str = "",
    *,
    seq: int | None = None,
    seat: Seat | None = None,
    seconds: int = 0,
) -> HostEvent:
    """Not yet saved, for a writer who saves several at once."""
    return HostEvent(
        match_id=match_id,
        kind=kind,
        cause=cause,
        seq=seq,
        seat=seat,
        player_id=seat.player_id if seat else None,
        seconds=seconds or None,
        at=timezone.now(),
    )


def about_seats(
    play: PlayState, seats: Iterable[int], kind: Kind, cause: str = ""
) -> list[HostEvent]:
    """An event for each of these seats, by the game's numbers, to be saved with the play."""
    rows = (seat_row(play.match_id, number, play.sides) for number in seats)
    return [new_event(play.match_id, kind, cause, seq=play.seq, seat=row) for row in rows]


def seat_row(match_id: int, number: int, sides: int) -> Seat | None:
    position, side = divmod(number, sides)
    return Seat.objects.filter(side__match=match_id, side__index=side, position=position).first()


def discard_play(play: PlayState) -> None:
    """What the host did to it stays, and comes before the next deal."""
    HostEvent.objects.filter(match_id=play.match_id).update(seq=None)
    Appointment.objects.filter(match_id=play.match_id).update(has_seen_deals=True)
    play.delete()
