"""Handing work to Celery. The work is saved first, so a sweeper makes up for a lost message."""

import logging
from datetime import datetime, timedelta
from functools import partial

from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from league.config import outages
from league.config.celery import app
from league.config.workers import Task

logger = logging.getLogger(__name__)

NOT_EARLY = timedelta(milliseconds=2)  # a worker keeps time by another clock
MISSED_AFTER = timedelta(seconds=1)
SECONDS_BETWEEN_TRIES = 5


def enqueue(task: Task, *arguments: int, at: datetime | None = None) -> None:
    """Sends the task once the transaction has committed, or at once if there is none."""

    def send() -> None:
        eta = at + NOT_EARLY if at and at > timezone.now() else None
        try:
            sending = partial(app.send_task, task.value, arguments, eta=eta, retry=False)
            outages.breaker.attempt(sending, otherwise=None)
        except Exception as failure:
            logger.warning("The task %s waits for the sweeper: %s", task, type(failure).__name__)

    transaction.on_commit(send)


def enqueue_again(task: Task, *arguments: int) -> None:
    """For a sweeper. Not every second, or a queue that is behind would fall further behind."""
    if cache.add(f"sent:{task}:{':'.join(map(str, arguments))}", True, SECONDS_BETWEEN_TRIES):
        enqueue(task, *arguments)
