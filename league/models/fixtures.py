"""Meetings of two entries that take several games: a team's card, or the best of a number."""

import datetime

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.matches import Match
from league.models.seasons import PLAUSIBLE_DATES
from league.models.teams import Venue


class Fixture(models.Model):
    """Its own match has the two entries, home first, and their score in games.

    So draws, brackets, standings, reports and corrections treat it as any other match. That match
    has no game and seats no players. The games are matches too, which are `part_of` the fixture.
    """

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="fixture")
    date = models.DateField(_("date"), null=True, blank=True, validators=PLAUSIBLE_DATES)
    venue = models.ForeignKey(
        Venue,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="fixtures",
        verbose_name=_("venue"),
    )
    is_postponed = models.BooleanField(_("postponed"), default=False)  # and has no new date yet

    class Meta:
        ordering = ["date", "match_id"]
        verbose_name = _("fixture")
        verbose_name_plural = _("fixtures")

    def __str__(self) -> str:
        return " – ".join(map(str, self.match.sides.all()))

    @property
    def standing_date(self) -> datetime.date | None:
        """A postponed one keeps the night that it had, but is not played then."""
        return None if self.is_postponed else self.date

    @property
    def awaits_a_date(self) -> bool:
        """Teams may play a postponed fixture without telling anyone when."""
        return self.is_postponed and self.match.status in Match.STILL_OUT
