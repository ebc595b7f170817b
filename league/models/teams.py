"""A league's teams, and the places where they play."""

import datetime

from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club, Player
from league.models.seasons import PLAUSIBLE_DATES


class Venue(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="venues", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    address = models.CharField(_("address"), max_length=200, blank=True)
    capacity = models.PositiveSmallIntegerField(
        _("fixtures a night"), default=1, validators=[MinValueValidator(1)]
    )

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("venue")
        verbose_name_plural = _("venues")

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="teams", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    venue = models.ForeignKey(
        Venue, models.SET_NULL, null=True, blank=True, related_name="teams", verbose_name=_("venue")
    )
    # The captain's link is worked out from this, so a new time voids the old link.
    link_made_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("team")
        verbose_name_plural = _("teams")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("team", args=[self.pk])


class SquadMember(models.Model):
    """A player's spell with a team. A transfer ends one and begins another on the same day."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="squad", verbose_name=_("team"))
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="spells", verbose_name=_("player")
    )
    is_captain = models.BooleanField(_("captain"), default=False)
    # The first day on which they may play for it, and the first on which they no longer may.
    joined_on = models.DateField(_("joined"), null=True, blank=True, validators=PLAUSIBLE_DATES)
    left_on = models.DateField(_("left on"), null=True, blank=True, validators=PLAUSIBLE_DATES)

    class Meta:
        ordering = ["id"]
        verbose_name = _("squad member")
        verbose_name_plural = _("squad members")
        constraints = [
            models.UniqueConstraint(
                fields=["team", "player"], condition=Q(left_on=None), name="once_in_a_squad"
            )
        ]

    def __str__(self) -> str:
        return str(self.player)

    def covers(self, day: datetime.date) -> bool:
        return (self.joined_on or day) <= day and (self.left_on is None or day < self.left_on)
