"""A season of a team league, whose divisions are each a tournament."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club
from league.models.seasons import PLAUSIBLE_DATES
from league.models.tournaments import Tournament


class League(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="leagues", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    first_date = models.DateField(_("first night"), validators=PLAUSIBLE_DATES)
    every_days = models.PositiveSmallIntegerField(_("days from one night to the next"), default=7)
    skip_dates = models.JSONField(_("dates to skip"), default=list, blank=True)  # ISO 8601
    promoted = models.PositiveSmallIntegerField(_("teams that go up and down"), default=2)
    previous = models.OneToOneField(
        "self", models.SET_NULL, null=True, editable=False, related_name="following"
    )

    class Meta:
        ordering = ["-first_date", "-id"]
        verbose_name = _("league")
        verbose_name_plural = _("leagues")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.pk])


class Division(models.Model):
    league = models.ForeignKey(
        League, models.CASCADE, related_name="divisions", verbose_name=_("league")
    )
    tournament = models.OneToOneField(
        Tournament, models.CASCADE, related_name="division", verbose_name=_("tournament")
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    level = models.PositiveSmallIntegerField(_("level"))  # 1 is the top

    class Meta:
        ordering = ["league_id", "level"]
        verbose_name = _("division")
        verbose_name_plural = _("divisions")
        constraints = [models.UniqueConstraint(fields=["league", "level"], name="one_per_level")]

    def __str__(self) -> str:
        return self.name
