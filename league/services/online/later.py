"""Handing work to Celery. It is a row first, so the sweeper makes up for a lost message."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from league.config.celery import app
from league.models import PlayState

logger = logging.getLogger(__name__)

# What is due later than this is left to the sweeper. Most turns end in a move long before
# their deadline, and so never cost a message.
SOON = timedelta(seconds=3)
NOT_EARLY = timedelta(milliseconds=2)  # a worker keeps time by another clock


def queue(task: str, *arguments: int, at: datetime | None = None) -> None:
    """Sends one of `league.tasks.online` once the transaction has committed."""

    def send() -> None:
        eta = at + NOT_EARLY if at and at > timezone.now() else None
        try:
            app.send_task(f"league.tasks.online.{task}", arguments, eta=eta, retry=False)
        except Exception as failure:
            logger.warning("The task %s waits for the sweeper: %s", task, type(failure).__name__)

    transaction.on_commit(send)


def queue_clocks(play: PlayState, *, bots: bool = True) -> None:
    """After a write that set the play's clocks."""
    if play.status != PlayState.Status.RUNNING:
        return
    if play.deadline and play.deadline - play.clock_set_at <= SOON:
        queue("expire", play.match_id, play.seq, at=play.deadline)
    if bots and play.bot_due_at and play.bot_due_at - play.clock_set_at <= SOON:
        queue("move_bots", play.match_id, play.seq, at=play.bot_due_at)
