"""Finding a job again. It holds an upload, so it is only for the organiser who asked for it."""

from django.db.models import QuerySet

from league.models import Job, Role
from league.queries.access import Actor, account_of, clubs_of


def jobs_of(actor: Actor, kind: Job.Kind) -> QuerySet[Job]:
    """The latest first, and without their uploads."""
    theirs = Job.objects.filter(user=account_of(actor), club__in=clubs_of(actor, Role.ORGANISER))
    return theirs.filter(kind=kind).defer("upload", "second_upload").order_by("-id")
