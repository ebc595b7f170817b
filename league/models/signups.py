from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.entries import DoorMarks, Entry, joined
from league.models.tournaments import Tournament


class Signup(DoorMarks):
    """A request for a place. Once it has an entry, the entry's marks at the door are what count."""

    class Status(models.TextChoices):
        PENDING = "pending", _("To be approved")
        ACCEPTED = "accepted", _("Accepted")
        WAITING = "waiting", _("On the waiting list")
        CANCELLED = "cancelled", _("Cancelled")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="signups", verbose_name=_("tournament")
    )
    # Two who each looked for a partner share one.
    entry = models.ForeignKey(
        Entry, models.SET_NULL, null=True, editable=False, related_name="signups"
    )
    names = models.JSONField(_("names"), default=list)  # as typed, one for each player
    needs_partner = models.BooleanField(_("looking for a partner"), default=False)
    email = models.EmailField(_("email address"), blank=True)
    answers = models.JSONField(_("answers"), default=dict, blank=True)  # by question
    category = models.CharField(_("category"), max_length=NAME_LENGTH, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status)
    digest = models.CharField(max_length=64, unique=True, editable=False)  # of its private link
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("sign-up")
        verbose_name_plural = _("sign-ups")

    def __str__(self) -> str:
        return joined(self.names)
