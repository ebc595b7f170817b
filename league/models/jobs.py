from django.db import models

from league.models.accounts import User
from league.models.clubs import Club


class Job(models.Model):
    """Heavy work that someone asked for on a page. It is saved first, so it survives a restart."""

    class Kind(models.TextChoices):
        PLAYERS = "players"
        ENTRIES = "entries"
        RESULTS = "results"
        SEASON_RESULTS = "season_results"
        FIXTURES = "fixtures"
        PLAYS = "plays"
        DEMO = "demo"
        REVIEW = "review"

    class Status(models.TextChoices):
        PENDING = "pending"  # queued or running
        PREVIEWED = "previewed"  # waiting for its user to take the next step
        DONE = "done"
        FAILED = "failed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="jobs")
    # A review has none, since it is for all who ask.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    language = models.CharField(max_length=16)
    kind = models.CharField(max_length=16, choices=Kind)
    subject_id = models.BigIntegerField()  # a club, a tournament, a season or a play, by its kind
    upload = models.BinaryField(default=b"")  # emptied when the job is done or has failed
    second_upload = models.BinaryField(default=b"")  # the games, beside a list of fixtures
    arguments = models.JSONField(default=dict)
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    step = models.PositiveIntegerField(default=1)  # each preview is one, and so is applying
    attempts = models.PositiveSmallIntegerField(default=0)  # at this step
    outcome = models.JSONField(default=dict)  # a failed job's has an `error`
    asked_at = models.DateTimeField()  # for this step

    class Meta:
        # It covers what the sweeper reads, which on SQLite would lie behind the upload.
        indexes = [models.Index(fields=["asked_at", "status", "step"], name="jobs_to_sweep")]
        constraints = [
            models.UniqueConstraint(
                fields=["subject_id"], condition=models.Q(kind="review"), name="one_review_job"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING
