"""A real Celery worker and beat, in threads of the web server's process."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from celery.beat import Service
from django.core.management import CommandError
from django.utils.translation import gettext as _

from league.config.celery import app
from league.tasks import heartbeat

START_SECONDS = 60

# By name, while they should be running. The health check watches them.
threads: dict[str, Thread] = {}


@contextmanager
def embedded_celery() -> Iterator[None]:
    """Runs tasks until the block ends, and then lets those that have begun finish."""
    ready = Event()
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=4,
        ready_callback=lambda consumer: ready.set(),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    beat = Service(app, max_interval=1)
    try:
        threads["worker"] = Thread(target=worker.start, name="worker", daemon=True)
        threads["beat"] = Thread(target=beat.start, name="beat", daemon=True)
        for thread in threads.values():
            thread.start()
        if not ready.wait(START_SECONDS):
            raise CommandError(_("The background worker did not start."))
        heartbeat.delay()
        yield
    finally:
        threads.clear()
        beat.stop()
        worker.stop()
