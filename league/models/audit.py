from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.accounts import User
from league.models.clubs import Club


class AuditEvent(models.Model):
    """Who changed what, and when. It points at people by id, so that they can be forgotten."""

    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="audit_events", verbose_name=_("club")
    )
    actor = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("account")
    )
    action = models.CharField(_("action"), max_length=64)
    # Plain ids: the log outlives what it is about.
    tournament_id = models.BigIntegerField(null=True, db_index=True, verbose_name=_("tournament"))
    subject_type = models.CharField(_("kind"), max_length=32)
    subject_id = models.BigIntegerField(_("id"))
    detail = models.JSONField(_("detail"), default=dict)
    at = models.DateTimeField(_("when"), auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("audit event")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"
