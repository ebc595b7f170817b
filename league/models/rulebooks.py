from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club


class ClubRuleBook(models.Model):
    """A copy of a tournament's set-up, which outlives that tournament and its later changes."""

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="rule_books", verbose_name=_("club")
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    setup = models.JSONField(_("set-up"), editable=False)

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("rule book")
        verbose_name_plural = _("rule books")

    def __str__(self) -> str:
        return self.name
