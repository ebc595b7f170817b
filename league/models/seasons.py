from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    settings = models.JSONField(_("settings"), default=dict, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name


class ClubSession(models.Model):
    """One meeting of a club."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="sessions")
    season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="sessions"
    )
    date = models.DateField(_("date"))

    class Meta:
        ordering = ["date", "id"]
        verbose_name = _("club session")
        verbose_name_plural = _("club sessions")

    def __str__(self) -> str:
        return str(self.date)
