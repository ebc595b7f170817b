"""Results from the tables: the organiser's rules, who vouches for a sheet, and scorers' passes."""

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.engine.hand_merging import IDENTITY_LENGTH
from league.models.accounts import NAME_LENGTH
from league.models.matches import Match, Scoresheet, Side
from league.models.tournaments import Tournament


class Reporting(models.TextChoices):
    """When a result that a table enters starts to count."""

    AT_ONCE = "at_once", _("At once")
    AGREED = "agreed", _("When another side agrees")
    CONFIRMED = "confirmed", _("When a scorer or an organiser confirms it")


class HallRules(models.Model):
    """A tournament with no row has the defaults."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, related_name="hall_rules", verbose_name=_("tournament")
    )
    reporting = models.CharField(
        _("a table's own result counts"), max_length=16, choices=Reporting, default=Reporting.AGREED
    )
    auto_draw = models.BooleanField(_("the next round draws itself"), default=False)

    class Meta:
        verbose_name = _("hall rules")
        verbose_name_plural = _("hall rules")

    def __str__(self) -> str:
        return str(self.tournament)


class ScorerPass(models.Model):
    """Makes whoever holds its link a scorer of one tournament, for one evening."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="scorer_passes", verbose_name=_("tournament")
    )
    name = models.CharField(_("for whom"), max_length=NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    expires_at = models.DateTimeField(_("expires"))
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("scorer's pass")
        verbose_name_plural = _("scorers' passes")

    def __str__(self) -> str:
        return self.name or gettext("Pass %(id)s") % {"id": self.pk}


class Signature(models.Model):
    """A side, or the holder of a pass, wrote this revision or agreed to it."""

    sheet = models.ForeignKey(Scoresheet, models.CASCADE, related_name="signatures")
    side = models.ForeignKey(Side, models.CASCADE, null=True, related_name="signatures")
    scorer_pass = models.ForeignKey(ScorerPass, models.CASCADE, null=True, related_name="+")
    # What this side now says the result is. It lapses when the match is confirmed or reseated.
    is_report = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["side"], condition=Q(is_report=True), name="one_report_per_side"
            )
        ]

    def __str__(self) -> str:
        return str(self.scorer_pass or self.side)


class HandReceipt(models.Model):
    """What became of a hand that a phone sent, so that sending it again changes nothing."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="hand_receipts")
    identity = models.CharField(max_length=IDENTITY_LENGTH)
    row = models.CharField(max_length=IDENTITY_LENGTH, blank=True)  # one of a sheet's `hand_ids`
    fingerprint = models.CharField(max_length=16, blank=True)  # of its figures
    is_taken_back = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "identity"], name="one_receipt_per_hand")
        ]

    def __str__(self) -> str:
        return self.identity


class WrongCode(models.Model):
    """A recent wrong guess at a side's code."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="+")
    caller = models.CharField(max_length=64)  # a keyed hash of the address
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.side_id} {self.at}"
