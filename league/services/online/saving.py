"""The one write to a play. Of two writers who read the same revision, the second loses.

Whoever also needs the tournament or the match locks those first.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from league.models.online import Move, PlayState
from league.services.announcements import announce
from league.services.online.later import queue_clocks

CHANGING = (
    "settings",
    "state",
    "state_version",
    "status",
    "seq",
    "hands_played",
    "recent_events",
    "to_move",
    "bots",
    "timeouts",
    "forfeited",
    "clock_set_at",
    "deadline",
    "window_key",
    "gap_ends_at",
    "bot_due_at",
    "remind_at",
)


class Overtaken(Exception):
    """Someone else wrote to the play after it was read. Nothing was changed."""


def save_play(play: PlayState, moves: Sequence[Move] = (), *, queue_bots: bool = True) -> None:
    """Call it inside a transaction."""
    fields = {name: getattr(play, name) for name in CHANGING}
    as_read = PlayState.objects.filter(pk=play.pk, revision=play.revision)
    if not as_read.update(revision=play.revision + 1, **fields):
        raise Overtaken
    play.revision += 1
    Move.objects.bulk_create(moves)
    announce("match", play.match_id)
    queue_clocks(play, bots=queue_bots)


def locked_play(match_id: int) -> PlayState | None:
    """Inside a transaction, for a writer who can't start again: nobody overtakes this one."""
    return PlayState.objects.select_for_update(no_key=True).filter(match_id=match_id).first()


def locked_plays(plays: QuerySet[PlayState]) -> list[PlayState]:
    """Always in one order, so that two writers of many can't wait for each other."""
    return list(plays.select_for_update(no_key=True, of=["self"]).order_by("pk"))
