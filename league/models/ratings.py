"""Ratings derive from confirmed results, so all that is here can be worked out again."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from league.engine import ratings as engine
from league.models.clubs import Club, Player


class RatingList(models.Model):
    """One club's ratings in one game. Its row is their lock, and says if a rebuild is owed."""

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="rating_lists", verbose_name=_("club")
    )
    game = models.CharField(_("game"), max_length=64)
    is_outdated = models.BooleanField(_("waiting for a rebuild"), default=False)
    # Names the rebuild under way. One that finds another time here has been overtaken.
    rebuild_began = models.DateTimeField(_("rebuild under way since"), null=True, blank=True)
    changed_meanwhile = models.JSONField(default=list, editable=False)  # match ids

    class Meta:
        ordering = ["club_id", "game"]
        verbose_name = _("rating list")
        verbose_name_plural = _("rating lists")
        constraints = [models.UniqueConstraint(fields=["club", "game"], name="one_list_per_game")]

    def __str__(self) -> str:
        return f"{self.club}: {self.game}"


class Rating(models.Model):
    """An `engine.ratings.Career`, kept whole so that a page need not read years of matches."""

    rating_list = models.ForeignKey(
        RatingList, models.CASCADE, related_name="ratings", verbose_name=_("rating list")
    )
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="ratings", verbose_name=_("player")
    )
    mu = models.FloatField(_("estimated skill"))
    sigma = models.FloatField(_("uncertainty"))
    played = models.PositiveIntegerField(_("played"))
    won = models.PositiveIntegerField(_("won"))
    drawn = models.PositiveIntegerField(_("drawn"))
    form = models.CharField(_("form"), max_length=16)
    run = models.PositiveIntegerField(_("wins in a row"))
    best_run = models.PositiveIntegerField(_("most wins in a row"))
    peak = models.FloatField(_("highest estimated skill"), null=True)
    latest = models.JSONField()
    days = models.JSONField()
    partners = models.JSONField()
    opponents = models.JSONField()

    rank: int | None = None  # set by `queries.ratings.rating_lines`

    class Meta:
        ordering = ["-mu", "player_id"]
        verbose_name = _("rating")
        verbose_name_plural = _("ratings")
        constraints = [
            models.UniqueConstraint(fields=["rating_list", "player"], name="one_rating_per_list")
        ]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def points(self) -> int:
        return engine.points(self.mu)

    @property
    def peak_points(self) -> int | None:
        return None if self.peak is None else engine.points(self.peak)

    @property
    def is_provisional(self) -> bool:
        return self.played < engine.SETTLED_AFTER

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn
