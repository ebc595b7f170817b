from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from league.models.tournaments import Round


class RoundClock(models.Model):
    """Running, it has an end; paused, the time left. A round with no row has not been started."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="clock")
    minutes = models.PositiveSmallIntegerField(_("minutes at the start"))
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True)
    left_at_pause = models.DurationField(_("time left while paused"), null=True, blank=True)

    class Meta:
        verbose_name = _("clock")
        verbose_name_plural = _("clocks")
        constraints = [
            models.CheckConstraint(
                condition=Q(ends_at=None, left_at_pause__isnull=False)
                | Q(ends_at__isnull=False, left_at_pause=None),
                name="clock_runs_or_is_paused",
            )
        ]

    def __str__(self) -> str:
        return str(self.round)
