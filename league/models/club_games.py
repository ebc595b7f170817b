from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.clubs import Club


class ClubGame(models.Model):
    """A game that a club has named: the options that new matches of it start from."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="games", verbose_name=_("club"))
    key = models.CharField(_("key"), max_length=64, unique=True, editable=False)
    name = models.CharField(_("name"), max_length=100)
    options = models.JSONField(_("options"), editable=False)
    is_cooperative = models.BooleanField(_("everyone wins or loses together"), default=False)

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("club's game")
        verbose_name_plural = _("clubs' games")

    def __str__(self) -> str:
        return self.name
