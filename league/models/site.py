"""What belongs to the whole site: its switches, the requests that it answered, and its outbox."""

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models.accounts import User
from league.models.clubs import Club
from league.models.signups import Signup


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


class OutgoingMail(models.Model):
    """A message that the mail server has not taken yet."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    # It is for one of these two, and goes when they do.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    signup = models.ForeignKey(Signup, models.CASCADE, null=True, related_name="+")
    subject = models.TextField()
    body = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField()  # of the next try

    def __str__(self) -> str:
        return self.subject

    @property
    def address(self) -> str:
        reader = self.user or self.signup
        return reader.email if reader else ""


class SiteSettings(models.Model):
    """What an owner can switch while the site runs. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    allow_phones = models.BooleanField(_("allow phones"), default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return gettext("Site settings")

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls()
