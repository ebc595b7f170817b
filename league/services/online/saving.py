"""The one write to a play. Of two writers who read the same revision, the second loses.

Whoever also needs the tournament or the match locks those first.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from threading import Lock

from django.db import connection
from django.db.models import QuerySet

from league.models import HostEvent, Move, PlayState, Tournament
from league.services.announcements import announce
from league.services.online.clocks import queue_clocks

_FIXED = {"id", "match", "game", "secret", "opening_events", "revision"}
_CHANGING = [field.attname for field in PlayState._meta.fields if field.name not in _FIXED]

_sqlite_queue = Lock()


class Overtaken(Exception):
    """Someone else wrote to the play after it was read. Nothing was changed."""


def turn_to_write() -> AbstractContextManager[object]:
    """SQLite's writers poll for its lock, with ever longer naps. On this one they queue."""
    is_needed = connection.vendor == "sqlite" and not connection.in_atomic_block
    return _sqlite_queue if is_needed else nullcontext()


def save_play(
    play: PlayState, moves: Sequence[Move] = (), *, events: Sequence[HostEvent] = ()
) -> None:
    """Call it inside a transaction."""
    changes = {name: getattr(play, name) for name in _CHANGING}
    as_read = PlayState.objects.filter(pk=play.pk, revision=play.revision)
    if not as_read.update(revision=play.revision + 1, **changes):
        raise Overtaken
    Move.objects.bulk_create(moves)
    HostEvent.objects.bulk_create(events)
    play.revision += 1
    announce("match", play.match_id)
    queue_clocks(play)


def locked_play(match_id: int) -> PlayState | None:
    """Inside a transaction, for a writer who can't start again: nobody overtakes this one."""
    return PlayState.objects.select_for_update(no_key=True).filter(match_id=match_id).first()


def plays_under_way(tournament: Tournament) -> QuerySet[PlayState]:
    return PlayState.objects.filter(match__tournament=tournament, status__in=PlayState.UNDER_WAY)


def locked_plays(plays: QuerySet[PlayState]) -> list[PlayState]:
    """Always in one order, so that two writers of many can't wait for each other."""
    return list(plays.select_for_update(no_key=True, of=["self"]).order_by("pk"))
