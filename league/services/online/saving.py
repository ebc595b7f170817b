"""The one write to a play. Of two writers who read the same revision, the second loses.

Whoever also needs the tournament or the match locks those first.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from threading import Lock
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model, QuerySet

from league.models import Move, PlayState
from league.services.announcements import announce
from league.services.online.later import queue_clocks

_FIXED = {"id", "match", "game", "secret", "opening_events", "revision"}
_CHANGING = [field for field in PlayState._meta.fields if field.name not in _FIXED]
_LOGGED = [field for field in Move._meta.fields if not field.primary_key]

# Made once, since building them through the ORM takes longer than running them.
_UPDATE = "UPDATE {} SET revision = revision + 1, {} WHERE id = %s AND revision = %s".format(
    PlayState._meta.db_table, ", ".join(f'"{field.column}" = %s' for field in _CHANGING)
)
_INSERT = "INSERT INTO {} ({}) VALUES ({})".format(
    Move._meta.db_table,
    ", ".join(f'"{field.column}"' for field in _LOGGED),
    ", ".join("%s" for _field in _LOGGED),
)

_sqlite_queue = Lock()


class Overtaken(Exception):
    """Someone else wrote to the play after it was read. Nothing was changed."""


def turn_to_write() -> AbstractContextManager[object]:
    """SQLite's writers poll for its lock, with ever longer naps. On this one they queue."""
    is_needed = connection.vendor == "sqlite" and not connection.in_atomic_block
    return _sqlite_queue if is_needed else nullcontext()


def save_play(play: PlayState, moves: Sequence[Move] = (), *, queue_bots: bool = True) -> None:
    """Call it inside a transaction."""
    database = connections[DEFAULT_DB_ALIAS]

    def values(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
        return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]

    with database.cursor() as cursor:
        cursor.execute(_UPDATE, [*values(play, _CHANGING), play.pk, play.revision])
        if not cursor.rowcount:
            raise Overtaken
        if moves:
            cursor.executemany(_INSERT, [values(move, _LOGGED) for move in moves])
    play.revision += 1
    announce("match", play.match_id)
    queue_clocks(play, bots=queue_bots)


def locked_play(match_id: int) -> PlayState | None:
    """Inside a transaction, for a writer who can't start again: nobody overtakes this one."""
    return PlayState.objects.select_for_update(no_key=True).filter(match_id=match_id).first()


def locked_plays(plays: QuerySet[PlayState]) -> list[PlayState]:
    """Always in one order, so that two writers of many can't wait for each other."""
    return list(plays.select_for_update(no_key=True, of=["self"]).order_by("pk"))
