"""Clocks and bots. Each task may run twice, late or never: the sweeper sends what is still owed."""

from league.config.celery import app
from league.services.online import timeouts


@app.task
def expire(match_id: int, seq: int) -> None:
    timeouts.expire(match_id, seq)


@app.task
def move_bots(match_id: int, seq: int) -> None:
    timeouts.move_bots(match_id, seq)
