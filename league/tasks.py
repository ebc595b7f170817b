"""What Celery's tasks do. One may run twice, late or never, so sweepers send what is owed."""

import time
from collections.abc import Callable

from celery.signals import beat_init
from django.core.cache import cache
from django.db import connection, connections

from league.config.celery import app
from league.config.workers import Task
from league.services import auto_draw, mail, ratings
from league.services.backups import daily_backup, has_data
from league.services.jobs.running import start_job, sweep_jobs
from league.services.online import downtime, no_shows, reminders, sweeper, timeouts

HEARTBEAT_KEY = "heartbeat"


def heartbeat() -> None:
    """Shows the health check that beat, the broker and a worker are all doing their part."""
    cache.set(HEARTBEAT_KEY, time.time(), timeout=None)


def sweep() -> None:
    sweeper.sweep()
    auto_draw.queue_missed_draws()


def back_up() -> None:
    """Only for the embedded database. PostgreSQL's operator schedules `clubnight backup`."""
    if connection.vendor == "sqlite" and has_data():
        daily_backup()


WORK: dict[Task, Callable[..., None]] = {
    Task.HEARTBEAT: heartbeat,
    Task.DAILY_BACKUP: back_up,
    Task.SWEEP: sweep,
    Task.DRAW_NEXT: auto_draw.draw_next,
    Task.EXPIRE: timeouts.expire,
    Task.MOVE_BOTS: timeouts.move_bots,
    Task.CALL_TIME: no_shows.call_time,
    Task.REMIND_OF_TURN: reminders.remind_of_turn,
    Task.REMIND_OF_MATCH: reminders.remind_of_match,
    Task.REPORT_UNPLAYED: reminders.report_unplayed,
    Task.SEND_MAIL: mail.send_due_mail,
    Task.REBUILD_RATINGS: ratings.rebuild_ratings,
    Task.SWEEP_RATINGS: ratings.queue_missed_rebuilds,
    Task.RUN_JOB: start_job,
    Task.SWEEP_JOBS: sweep_jobs,
}
for task in Task:
    app.task(name=task.value)(WORK[task])


@beat_init.connect
def _give_back_lost_time(**signal: object) -> None:
    """A site has one beat, so when that starts nobody has been watching the clocks."""
    downtime.make_up_for_downtime(is_restart=True)
    connections.close_all()
