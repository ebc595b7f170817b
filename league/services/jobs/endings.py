"""How a job's step ends. Only the first ending counts, which is why a job is applied once."""

from django.db.models import QuerySet

from gameplugins.contract import Json
from league.models import Job


class Overtaken(Exception):
    """The step has been ended by another run, or the job is gone. Whatever this run did must go."""


_NO_UPLOADS = {"upload": b"", "second_upload": b""}


def still_pending(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, step=job.step, status=Job.Status.PENDING)


def end_step(job: Job, status: Job.Status, outcome: Json) -> None:
    """Work that changes anything calls this inside its own transaction."""
    cleared = {} if status == Job.Status.PREVIEWED else _NO_UPLOADS
    if not still_pending(job).update(status=status, outcome=outcome, **cleared):
        raise Overtaken


def fail(job: Job, error: str) -> None:
    still_pending(job).update(status=Job.Status.FAILED, outcome={"error": error}, **_NO_UPLOADS)
