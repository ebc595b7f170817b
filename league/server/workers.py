"""Celery's workers and beat: in threads of the web server, or as programs of their own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread

from celery import Celery
from celery.beat import Scheduler, Service
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.utils.translation import gettext as _

from league.config.celery import app, new_app
from league.config.workers import QUICK, SLOW, Task
from league.server import database
from league.services.enqueue import enqueue

START_SECONDS = 60

# By name, while they should be running. The health check watches them.
threads: dict[str, Thread] = {}


@contextmanager
def embedded_celery() -> Iterator[None]:
    """Runs tasks until the block ends, and then lets those that have begun finish."""
    with ExitStack() as stack:
        # More threads would only wait for each other, at the interpreter's lock and SQLite's.
        stack.enter_context(_worker("worker", app, QUICK, concurrency=2))
        stack.enter_context(_worker("slow_worker", new_app(), SLOW, concurrency=2))
        beat = Service(app, max_interval=1, scheduler_cls=Scheduler)  # the default keeps a file
        stack.callback(beat.stop)
        stack.callback(threads.clear)
        threads["beat"] = Thread(target=beat.start, name="beat", daemon=True)
        threads["beat"].start()
        enqueue(Task.HEARTBEAT)
        yield


@contextmanager
def _worker(name: str, celery: Celery, queue: str, concurrency: int) -> Iterator[None]:
    ready = Event()
    worker = celery.WorkController(
        queues=[queue],
        pool_cls="threads",
        concurrency=concurrency,
        ready_callback=lambda consumer: ready.set(),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    try:
        threads[name] = Thread(target=worker.start, name=name, daemon=True)
        threads[name].start()
        if not ready.wait(START_SECONDS):
            raise CommandError(_("The background worker did not start."))
        yield
    finally:
        threads.pop(name, None)
        worker.stop()


def run_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            _("This command needs REDIS_URL. Without Redis, clubnight serve does its work.")
        )
    with database.being_served():
        connections.close_all()
        app.start(argv=["--quiet", *arguments])
