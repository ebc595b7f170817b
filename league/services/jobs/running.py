"""Carrying jobs out, again if a worker was killed, and clearing them away."""

import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from threading import BoundedSemaphore, Thread

from django.db import connections
from django.db.models import F
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.config.workers import Task
from league.errors import InvalidInput, Refused
from league.models import Job, Role
from league.services.demo import create_demo_club
from league.services.enqueue import MISSED_AFTER, enqueue
from league.services.imports import IMPORTERS
from league.services.jobs.endings import Overtaken, end_step, fail, still_pending
from league.services.jobs.importing import run_import
from league.services.jobs.pulse import beating, claim, pulse_of
from league.services.jobs.reviewing import run_review
from league.services.permissions import require_role
from league.services.progress import Progress

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
MOST_ATTEMPTS = 3  # a job that keeps killing its worker must not do so for ever
AT_ONCE = 2  # in one process

_places = BoundedSemaphore(AT_ONCE)
# Anyone can ask for a review, so those wait for each other and never hold up an import.
_place_for_reviews = BoundedSemaphore(1)


def _build_demo(job: Job, progress: Progress) -> None:
    create_demo_club(
        progress=progress, on_applied=lambda club: end_step(job, Job.Status.DONE, {"club": club.pk})
    )


WORK: dict[str, Callable[[Job, Progress], None]] = {
    **dict.fromkeys(IMPORTERS, run_import),
    Job.Kind.DEMO: _build_demo,
    Job.Kind.REVIEW: run_review,
}


def start_job(job_id: int) -> None:
    """The task. A job gets a thread of its own, so that the worker's stay free for bots and draws.

    When this process has no place for it, the sweeper offers it again.
    """
    is_review = Job.objects.filter(pk=job_id, kind=Job.Kind.REVIEW).exists()
    places = _place_for_reviews if is_review else _places
    if places.acquire(blocking=False):
        Thread(target=_run_apart, args=[job_id, places], name=f"job {job_id}", daemon=True).start()


def _run_apart(job_id: int, places: BoundedSemaphore) -> None:
    try:
        run_job(job_id)
    except Exception:
        logger.exception("Job %s failed.", job_id)
    finally:
        places.release()
        connections.close_all()


def run_job(job_id: int) -> None:
    """Takes the step that was asked for, unless it has been taken or someone is at it."""
    job = Job.objects.filter(pk=job_id, status=Job.Status.PENDING).first()
    if job is None or not claim(job):
        return
    with beating(job) as progress, translation.override(job.language):
        try:
            with suppress(Overtaken):
                _attempt(job, progress)
        except (InvalidInput, Refused) as refusal:
            fail(job, str(refusal))
        except Exception:
            fail(job, _("Something went wrong on the server, and nothing was changed. Try again."))
            raise


def _attempt(job: Job, progress: Progress) -> None:
    if job.attempts >= MOST_ATTEMPTS:
        fail(job, _("The server kept stopping before this was finished. Nothing was changed."))
    elif still_pending(job).update(attempts=F("attempts") + 1):
        if job.user:
            require_role(job.user, job.club_id, Role.ORGANISER)
        WORK[job.kind](job, progress)


def sweep_jobs() -> None:
    """Deletes the old ones, and sends again those that nobody is working on."""
    now = timezone.now()
    old = Job.objects.filter(asked_at__lt=now - KEPT_FOR)
    if old.exists():  # deleting nothing would still wait for SQLite's write lock
        old.delete()
    owed = Job.objects.filter(status=Job.Status.PENDING, asked_at__lt=now - MISSED_AFTER)
    for job in owed.order_by("asked_at").only("step"):
        if pulse_of(job) is None:
            enqueue(Task.RUN_JOB, job.pk)
