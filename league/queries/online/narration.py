"""What happened at a table, in words: the game's events and the host's, in one order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _

from league.models import HostEvent, Match, Move, PlayState, Seat
from league.models.entries import joined
from league.queries.online.game_rules import verdict_events
from league.queries.online.host_words import Cause, Kind, sentence, timeouts_in_words
from league.queries.online.seats import occupants_of, seat_names, seat_number
from league.queries.online.views import NumberedEvent, PlayView

_OF_AN_ENTRY = (Cause.WITHDRAWN, Cause.DISQUALIFIED)


@dataclass(frozen=True)
class HostLine:
    """A host's event, with its seat as the table is numbered now."""

    id: int
    kind: str
    cause: str
    seq: int | None
    seat: int | None
    player: int | None
    seconds: int | None
    at: datetime
    name: str
    words: str


@dataclass(frozen=True)
class LogLine:
    id: str  # it holds as the log grows and is cut
    seq: int
    words: str
    kind: str = ""  # of a host's event

    @property
    def is_host_event(self) -> bool:
        return bool(self.kind)

    @property
    def is_timeout(self) -> bool:
        return self.kind == Kind.TIMED_OUT


class Narration:
    """Every reader gets the same, in their own language. Fetch the match `with_sides`."""

    def __init__(self, match: Match, play: PlayView | PlayState | None = None) -> None:
        self.match = match
        self._bots: Sequence[str] = play.bots if play else ()
        self._has_forfeits = bool(play and play.forfeited)
        self._is_withheld = isinstance(play, PlayView) and play.is_withheld

    @cached_property
    def host_lines(self) -> list[HostLine]:
        """Oldest first."""
        events = self.match.host_events.select_related("player")
        if self._is_withheld:
            events = events.exclude(cause=Cause.SAND_TIMER)  # it is part of how a deal went
        return [self.line_for(event) for event in events]

    def line_for(self, event: HostEvent) -> HostLine:
        seat = self._seats.get(event.seat_id or 0)
        name = _subject(event, seat) if seat else ""
        number = None
        if seat and not seat.side.is_absent:
            number = seat_number(seat.side.index, seat.position, len(self.match.playing_sides))
        return HostLine(
            id=event.pk,
            kind=event.kind,
            cause=event.cause,
            seq=event.seq,
            seat=number,
            player=event.player_id,
            seconds=event.seconds,
            at=event.at,
            name=name,
            words=sentence(event, name, self.match),
        )

    @cached_property
    def summary(self) -> list[str]:
        """For the result: all that the host did, with the timeouts counted and not listed."""
        timeouts = [each for each in self.host_lines if each.kind == Kind.TIMED_OUT]
        missed = Counter(e.name for e in timeouts if e.seq and e.cause != Cause.SAND_TIMER)
        return [
            *(timeouts_in_words(name, count) for name, count in missed.items()),
            *(each.words for each in self.host_lines if each.kind != Kind.TIMED_OUT),
        ]

    @property
    def explains_the_result(self) -> bool:
        """Whether the last line says what the sheet's reason does, but in the reader's language."""
        last = self.host_lines[-1] if self.host_lines else None
        return last is not None and last.cause in (Cause.LOT, Cause.NO_SHOW)

    @cached_property
    def sides_with_stand_ins(self) -> set[int]:
        """Those for which a bot played at some time in the deal that counts."""
        seats = set(self._stood_in)
        returns = (e.seat for e in self.host_lines if e.kind == Kind.SEAT_GIVEN_BACK)
        if given_back := [seat for seat in returns if seat is not None]:
            by_bots = Move.objects.filter(play__match=self.match, origin=Move.Origin.BOT)
            seats.update(by_bots.filter(seat__in=given_back).values_list("seat", flat=True))
        return {seat % len(self.match.playing_sides) for seat in seats}

    def log(self, recent: Sequence[NumberedEvent]) -> list[LogLine]:
        """Oldest first. A timeout goes when its move does, and the host's other lines stay."""
        since = recent[0].seq if recent else 0
        kept = [e for e in self._told if e.kind != Kind.TIMED_OUT or (e.seq or 0) >= since]
        return self._merged(recent, kept)

    def step(self, seq: int, happenings: Sequence[NumberedEvent]) -> list[LogLine]:
        """One step of the replay."""
        return self._merged(happenings, self.host_lines_at(seq))

    def host_lines_at(self, seq: int) -> list[HostLine]:
        """Step 0 also has all that came before the deal."""
        return [each for each in self._told if (each.seq or 0) == seq]

    def names(self, seq: int | None = None) -> list[str]:
        """One for each seat, as they were when this move was made, or else as they are now."""
        names = list(self._names)
        stood_in = set(self._stood_in)
        for line in reversed(self.host_lines):
            if seq is None or line.seq is None or line.seq < seq:
                break
            if line.seat is None:
                continue
            if line.kind == Kind.BOT_TOOK_OVER:
                stood_in.discard(line.seat)
            elif line.kind == Kind.SEAT_GIVEN_BACK:
                stood_in.add(line.seat)
            elif line.kind == Kind.SUBSTITUTED:
                names[line.seat] = line.name
        return [
            _("%(name)s (bot)") % {"name": name} if seat in stood_in else name
            for seat, name in enumerate(names)
        ]

    def _merged(self, events: Sequence[NumberedEvent], hosts: Sequence[HostLine]) -> list[LogLine]:
        """A timeout comes before the move that it led to, and all else after the latest move."""
        placed = [
            (
                (-1, 0) if e.seq is None else (e.seq, -1 if e.kind == Kind.TIMED_OUT else 1),
                LogLine(f"host.{e.id}", e.seq or 0, e.words, e.kind),
            )
            for e in hosts
        ]
        # The game doesn't know of forfeits, so it may name another winner than the result does.
        unsaid = verdict_events(self.match.game) if self._has_forfeits else frozenset()
        for index, each in enumerate(events):
            if each.event.get("type") not in unsaid:
                later = sum(other.seq == each.seq for other in events[index + 1 :])
                words = each.in_words(self.match.game, self.names(each.seq))
                placed.append(((each.seq, 0), LogLine(f"{each.seq}.{later}", each.seq, words)))
        return [line for _place, line in sorted(placed, key=lambda pair: pair[0])]

    @cached_property
    def _told(self) -> list[HostLine]:
        """Without the timeouts of a play that was discarded, whose moves are gone."""
        return [e for e in self.host_lines if e.kind != Kind.TIMED_OUT or e.seq is not None]

    @cached_property
    def _seats(self) -> dict[int, Seat]:
        return {seat.pk: seat for side in self.match.sides.all() for seat in side.seats.all()}

    @cached_property
    def _names(self) -> list[str]:
        return seat_names(self.match)

    @cached_property
    def _stood_in(self) -> set[int]:
        people = {sitter.seat for sitter in occupants_of(self.match) if sitter.player}
        return {seat for seat, bot in enumerate(self._bots) if bot and seat in people}


def _subject(event: HostEvent, seat: Seat) -> str:
    """An organiser's forfeit is a side's, leaving is an entry's, and the rest is a person's."""
    if (event.kind, event.cause) == (Kind.FORFEITED, Cause.ORGANISER):
        return str(seat.side)
    if event.kind == Kind.RETURNED or event.cause in _OF_AN_ENTRY:
        own = [each for each in seat.side.seats.all() if each.entry_id == seat.entry_id]
        return joined(dict.fromkeys(each.entry_name for each in own))
    if event.player:
        return str(event.player)
    return _("A bot") if event.kind == Kind.SUBSTITUTED else seat.entry_name
