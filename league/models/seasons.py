import datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.engine.seasons.settings import SeasonSettings
from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club, Player

PLAUSIBLE_DATES = [
    MinValueValidator(datetime.date(1900, 1, 1)),
    MaxValueValidator(datetime.date(2199, 12, 31)),
]


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    settings = models.JSONField(_("settings"), default=dict, blank=True)
    is_public = models.BooleanField(_("anyone may see the table"), default=True)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("season")
        verbose_name_plural = _("seasons")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])

    @property
    def config(self) -> SeasonSettings:
        """The settings, typed and with their defaults."""
        return SeasonSettings.parse(self.settings)

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None


class SeasonAdjustment(models.Model):
    """A bonus or a penalty: points added to a player's total, with the reason."""

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="adjustments", verbose_name=_("season")
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="season_adjustments", verbose_name=_("player")
    )
    points = models.DecimalField(_("points"), max_digits=14, decimal_places=4)
    reason = models.CharField(_("reason"), max_length=200)
    date = models.DateField(_("date"), validators=PLAUSIBLE_DATES)

    class Meta:
        ordering = ["date", "id"]
        verbose_name = _("bonus or penalty")
        verbose_name_plural = _("bonuses and penalties")

    def __str__(self) -> str:
        return f"{self.player}: {self.reason}"


class Champion(models.Model):
    """First in a closed season. Players who finish level share the title."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="champions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="titles")

    class Meta:
        ordering = ["id"]
        verbose_name = _("champion")
        verbose_name_plural = _("champions")

    def __str__(self) -> str:
        return str(self.player)
