"""Asking for a job, or for its next step. It may have ended by the time that these return."""

import time
from datetime import timedelta

from django.db.models import F, Min
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from gameplugins.contract import Json
from league.config.workers import Task
from league.errors import Conflict
from league.files import Choices
from league.models import Club, Job, Match, Role, User
from league.queries.access import Actor, sees_everything
from league.queries.online.reviews import MatchReview, play_to_review, review_of
from league.services.enqueue import enqueue
from league.services.jobs.endings import still_pending
from league.services.jobs.importing import GridPlace, ImportArguments
from league.services.jobs.running import run_job
from league.services.permissions import require_role

SMALL_BYTES = 16_000  # a few hundred rows, which needn't queue behind anyone's large file
PATIENCE_SECONDS = 1.5  # work that ends sooner isn't worth a progress bar
LOOK_EVERY_SECONDS = 0.05

REVIEWS_QUEUED = 20  # on the whole site
REVIEWS_QUEUED_FOR_VISITORS = 3  # so that they can't keep a club's members waiting
REVIEW_OVERDUE_AFTER = timedelta(minutes=15)
REVIEW_RETRIED_AFTER = timedelta(hours=1)


def preview_upload(
    club: Club,
    kind: Job.Kind,
    subject_id: int,
    upload: bytes,
    answers: Json,
    *,
    second_upload: bytes = b"",
    by: User,
) -> Job:
    require_role(by, club.pk, Role.ORGANISER)
    arguments = ImportArguments(answers=answers).model_dump(mode="json")
    job = Job.objects.create(
        club=club,
        kind=kind,
        subject_id=subject_id,
        upload=upload,
        second_upload=second_upload,
        arguments=arguments,
        **_now(by),
    )
    _get_going(job)
    return job


def continue_import(
    job: Job, choices: Choices, *, dry_run: bool, place: GridPlace | None = None, by: User
) -> None:
    """Only from the preview that `job` holds, so a second click does nothing."""
    require_role(by, job.club_id, Role.ORGANISER)
    asked = ImportArguments(
        choices=choices,
        answers=job.arguments["answers"],
        dry_run=dry_run,
        place=place or GridPlace(),
    )
    is_first = Job.objects.filter(pk=job.pk, step=job.step, status=Job.Status.PREVIEWED).update(
        status=Job.Status.PENDING,
        step=F("step") + 1,
        attempts=0,
        arguments=asked.model_dump(mode="json"),
        outcome={},
        **_now(by),
    )
    if is_first and (next_step := Job.objects.filter(pk=job.pk).first()):
        _get_going(next_step)


def ask_for_demo(club: Club, *, by: User) -> Job:
    """For the owner of `club`. The demo is another club."""
    require_role(by, club.pk, Role.OWNER)
    job = Job.objects.create(club=club, kind=Job.Kind.DEMO, subject_id=club.pk, **_now(by))
    enqueue(Task.RUN_JOB, job.pk)
    return job


def ask_for_review(match: Match, *, by: Actor) -> MatchReview | Job:
    """For anyone who may see the match: the review, or else the job to wait for.

    When the queue is full that job isn't saved, and asking again later takes a free place.
    """
    play = play_to_review(match)
    if review := review_of(match, play):
        return review
    jobs, now = Job.objects.filter(kind=Job.Kind.REVIEW), timezone.now()
    job = jobs.filter(subject_id=play.pk).first()
    if job and not job.is_pending:
        if review := review_of(match, play):  # it has only just ended
            return review
        if job.status == Job.Status.FAILED and now < job.asked_at + REVIEW_RETRIED_AFTER:
            message = _("The review could not be worked out. You can try again in an hour.")
            raise Conflict("review_failed", message)
        jobs.filter(pk=job.pk).delete()
        job = None
    queued = jobs.filter(status=Job.Status.PENDING)
    if job is None:
        subject = {"club": match.club, "kind": Job.Kind.REVIEW, "subject_id": play.pk}
        is_member = sees_everything(by, match.club_id)
        if queued.count() < (REVIEWS_QUEUED if is_member else REVIEWS_QUEUED_FOR_VISITORS):
            job, is_new = Job.objects.get_or_create(_now(None), **subject)
            if is_new:
                enqueue(Task.RUN_JOB, job.pk)
        else:
            job = Job(**subject, asked_at=queued.aggregate(first=Min("asked_at"))["first"] or now)
    # Nothing can stop a game that never answers, but nobody need wait for it.
    if now > job.asked_at + REVIEW_OVERDUE_AFTER:
        raise Conflict("review_failed", _("The review is taking too long. Try again later."))
    return job


def _now(by: User | None) -> dict[str, object]:
    return {"user": by, "language": translation.get_language(), "asked_at": timezone.now()}


def _get_going(job: Job) -> None:
    if len(job.upload) + len(job.second_upload) <= SMALL_BYTES:
        run_job(job.pk)
        return
    enqueue(Task.RUN_JOB, job.pk)
    until = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < until and still_pending(job).exists():
        time.sleep(LOOK_EVERY_SECONDS)
