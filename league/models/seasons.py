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
    table_name = models.CharField(_("name of the first table"), max_length=NAME_LENGTH, blank=True)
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
    def first_table_name(self) -> str:
        return self.table_name or str(_("Main table"))

    @property
    def first_champions(self) -> list["Champion"]:
        """Of the first table."""
        return [each for each in self.champions.all() if each.table_id is None]

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None


class ExtraTable(models.Model):
    """A further way of adding up a season's sessions, with its own champion."""

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="extra_tables", verbose_name=_("season")
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    settings = models.JSONField(_("settings"), default=dict, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("further table")
        verbose_name_plural = _("further tables")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('season', args=[self.season_id])}?table={self.pk}"

    @property
    def config(self) -> SeasonSettings:
        return SeasonSettings.parse(self.settings)


class SeasonClass(models.Model):
    """Players who are ranked among themselves. The highest class comes first."""

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="classes", verbose_name=_("season")
    )
    position = models.PositiveSmallIntegerField(editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    # It takes whoever starts on this much or more, unless they were put in a class.
    least_average = models.DecimalField(
        _("from a starting average of"), max_digits=14, decimal_places=4, null=True, blank=True
    )

    class Meta:
        ordering = ["position", "id"]
        verbose_name = _("class")
        verbose_name_plural = _("classes")

    def __str__(self) -> str:
        return self.name


class SeasonPlayer(models.Model):
    """What is noted of a player for one season. Nobody needs this to be in a table."""

    season = models.ForeignKey(
        Season, models.CASCADE, related_name="roster", verbose_name=_("season")
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="season_details", verbose_name=_("player")
    )
    season_class = models.ForeignKey(
        SeasonClass,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="members",
        verbose_name=_("class"),
    )
    starting_average = models.DecimalField(
        _("starting average"), max_digits=14, decimal_places=4, null=True, blank=True
    )
    # Two players with the same number are a couple.
    couple = models.PositiveSmallIntegerField(_("couple"), null=True, blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("player in a season")
        verbose_name_plural = _("players in a season")
        constraints = [
            models.UniqueConstraint(fields=["season", "player"], name="noted_once_in_a_season")
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.season}"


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
    """First in a table of a closed season, or in a class of it. Level players share the title."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="champions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="titles")
    table = models.ForeignKey(
        ExtraTable, models.CASCADE, null=True, blank=True, related_name="champions"
    )
    season_class = models.ForeignKey(
        SeasonClass, models.CASCADE, null=True, blank=True, related_name="champions"
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("champion")
        verbose_name_plural = _("champions")

    def __str__(self) -> str:
        return str(self.player)
