"""A running job's sign of life, with how far it has come.

It is kept in the cache, since nothing can be written to SQLite beside a transaction. Without
Redis, a restart empties the cache, so a job that it cut short is seen to have stopped at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import NamedTuple

from django.core.cache import cache

from league.models import Job
from league.services.progress import Progress

SECONDS_BETWEEN = 0.5
STOPPED_AFTER_SECONDS = 15


class Pulse(NamedTuple):
    done: int = 0
    total: int = 0  # 0 until the work knows how much there is


def pulse_of(job: Job) -> Pulse | None:
    """None while nobody is working on it."""
    found = cache.get(_key(job))
    return None if found is None else Pulse(*found)


def claim(job: Job) -> bool:
    """It only saves work. If the cache forgets, two may run the job, but only one can end it."""
    return cache.add(_key(job), (0, 0), STOPPED_AFTER_SECONDS)


@contextmanager
def beating(job: Job) -> Iterator[Progress]:
    """Keeps the claim for as long as the block runs, also while the work reports nothing."""
    latest, over = (0, 0), Event()

    def note(done: int, total: int) -> None:
        nonlocal latest
        latest = done, total

    def beat() -> None:
        while not over.wait(SECONDS_BETWEEN):
            cache.set(_key(job), latest, STOPPED_AFTER_SECONDS)

    thread = Thread(target=beat, name=f"pulse of job {job.pk}", daemon=True)
    thread.start()
    try:
        yield note
    finally:
        over.set()
        thread.join()
        cache.delete(_key(job))


def _key(job: Job) -> str:
    return f"job:{job.pk}:{job.step}"
