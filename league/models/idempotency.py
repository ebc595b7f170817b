from django.db import models

from league.models.accounts import User


class IdempotencyKey(models.Model):
    """The first answer to a request, for a caller who is unsure that it arrived."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=64)  # a digest of the method, the path and the key
    body_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField(null=True)  # empty while the request is under way
    reply = models.BinaryField(default=b"")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "scope"], name="one_use_per_key")]

    def __str__(self) -> str:
        return self.scope
