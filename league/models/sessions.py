import datetime
from zoneinfo import ZoneInfo

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club, Player
from league.models.seasons import PLAUSIBLE_DATES, Season


class ClubSession(models.Model):
    """One meeting of a club. Its date and time are those on the clock in the club's hall."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="sessions", verbose_name=_("club"))
    season = models.ForeignKey(
        Season,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="sessions",
        verbose_name=_("season"),
    )
    date = models.DateField(_("date"), validators=PLAUSIBLE_DATES)
    time = models.TimeField(_("starts at"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(
        _("length in minutes"),
        default=180,
        validators=[MinValueValidator(1), MaxValueValidator(1440)],
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    place = models.CharField(_("where"), max_length=200, blank=True)
    is_cancelled = models.BooleanField(_("cancelled"), default=False)
    # Shared by sessions that were planned together, so that they can be changed together.
    series = models.UUIDField(null=True, blank=True, editable=False)
    # Rises when it or its attendance changes, which outdates what is cached about it.
    version = models.PositiveIntegerField(default=1, editable=False)

    class Meta:
        ordering = ["date", "id"]
        verbose_name = _("club session")
        verbose_name_plural = _("club sessions")
        indexes = [models.Index(fields=["club", "date"])]

    def __str__(self) -> str:
        day = date_format(self.date, "WEEKDAY_DATE")
        return f"{self.name}, {day}" if self.name else day

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.pk])

    @property
    def starts_at(self) -> datetime.datetime | None:
        if self.time is None:
            return None
        local = datetime.datetime.combine(self.date, self.time, ZoneInfo(self.club.time_zone))
        return local.astimezone(datetime.UTC)


class Attendance(models.Model):
    """What a player said beforehand, until the night itself says otherwise."""

    class Status(models.TextChoices):
        COMING = "coming", _("Coming")
        EXCUSED = "excused", _("Excused")
        PRESENT = "present", _("Here")
        LEFT = "left", _("Left early")

    CAME = (Status.PRESENT, Status.LEFT)

    session = models.ForeignKey(
        ClubSession, models.CASCADE, related_name="attendances", verbose_name=_("club session")
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="attendances", verbose_name=_("player")
    )
    status = models.CharField(_("status"), max_length=16, choices=Status)

    class Meta:
        ordering = ["id"]
        verbose_name = _("attendance")
        verbose_name_plural = _("attendance")
        constraints = [
            models.UniqueConstraint(fields=["session", "player"], name="attends_a_session_once")
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_status_display()}"


class FrozenTurnout(models.Model):
    """One player's session as it stood when the season was closed, whatever is corrected later."""

    session = models.ForeignKey(ClubSession, models.CASCADE, related_name="frozen_turnouts")
    player = models.ForeignKey(Player, models.CASCADE, related_name="frozen_turnouts")
    turnout = models.JSONField()  # a `Turnout`, which names no player

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player}, {self.session}"
