from collections.abc import Iterable

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Player
from league.models.teams import Team
from league.models.tournaments import Round, Stage, Tournament


def joined(names: Iterable[object]) -> str:
    return " & ".join(map(str, names))


def bot_name(bot: str, number: int | None = None) -> str:
    """A game's own catalogue has the words for its bots' keys."""
    name = gettext("Bot (%(bot)s)") % {"bot": gettext(bot)}
    return f"{name} {number}" if number else name


class DoorMarks(models.Model):
    """What is ticked off at the door. No draw or table reads it."""

    has_arrived = models.BooleanField(_("arrived"), default=False)
    has_paid = models.BooleanField(_("paid"), default=False)

    class Meta:
        abstract = True


class Entry(DoorMarks):
    """One player, a fixed pair, a team or a bot, in one tournament."""

    class Status(models.TextChoices):
        ACTIVE = "active", _("Playing")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", verbose_name=_("tournament")
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    team = models.CharField(_("team"), max_length=NAME_LENGTH, blank=True)
    # A team's entry has its name and no players. `team` above only groups single entries.
    club_team = models.ForeignKey(
        Team, models.RESTRICT, null=True, editable=False, related_name="entries"
    )
    seed = models.PositiveIntegerField(_("seed"))
    bot = models.CharField(_("bot"), max_length=64, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.ACTIVE)
    # While it is out: whether its matches are void, where that isn't left to the stage's setting.
    voids_results = models.BooleanField(null=True, editable=False)
    # While it is out: whether that is because it wasn't there for the first draw.
    is_left_out = models.BooleanField(default=False, editable=False)
    fixed_table = models.PositiveIntegerField(_("always at table"), null=True, blank=True)
    categories = models.JSONField(_("categories"), default=list, blank=True)
    # From a sheet or a federation's list. The club's own ratings never change it.
    rating = models.IntegerField(_("rating"), null=True, blank=True)

    class Meta:
        ordering = ["seed", "id"]
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "club_team"], name="one_entry_per_team")
        ]

    def __str__(self) -> str:
        """Reads the players, so prefetch them for a list: `queries.entries.with_players`."""
        return self.name or (bot_name(self.bot) if self.bot else joined(self.players))

    @property
    def players(self) -> list[Player]:
        return [member.player for member in self.members.all()]

    @property
    def people_named(self) -> int:
        """For the verb that follows its name: "Ann & Bob have", but "The Crown has"."""
        return 1 if self.name else max(1, len(self.members.all()))

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE


class EntryPlayer(models.Model):
    """Who plays for an entry now. Seats remember who played before a substitution."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entered")
    # Repeats the entry's, so that the database can refuse a second entry of one player.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return str(self.player)


class StageEntry(models.Model):
    """An entry's part in a stage, fixed when the stage is first drawn."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entrants")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="stages")
    seed = models.PositiveIntegerField()
    group = models.PositiveSmallIntegerField(default=0)  # 0 where the stage has no groups
    former_group = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["seed", "id"]
        constraints = [models.UniqueConstraint(fields=["stage", "entry"], name="once_in_a_stage")]

    def __str__(self) -> str:
        return str(self.entry)


class Separation(models.Model):
    """Two entries that would rather not share a table, such as a couple."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="separated_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="lower_entry_first"),
        ]

    def __str__(self) -> str:
        return f"{self.first} / {self.second}"


class Deduction(models.Model):
    """Points taken off an entry's line in one stage's table."""

    entry = models.ForeignKey(
        Entry, models.CASCADE, related_name="deductions", verbose_name=_("entry")
    )
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="deductions", editable=False)
    points = models.DecimalField(_("points"), max_digits=12, decimal_places=4)
    reason = models.CharField(_("reason"), max_length=200)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("deduction")
        verbose_name_plural = _("deductions")

    def __str__(self) -> str:
        return self.reason


class Bye(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="byes")
    # Empty for a bye that was awarded for the round still to be drawn.
    round = models.ForeignKey(Round, models.CASCADE, null=True, blank=True, related_name="byes")
    is_awarded = models.BooleanField(_("awarded"), default=False)
    points = models.DecimalField(
        _("points"), max_digits=14, decimal_places=4, null=True, blank=True
    )

    class Meta:
        ordering = ["id"]
        verbose_name = _("bye")
        verbose_name_plural = _("byes")
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_bye_per_round"),
            models.UniqueConstraint(
                fields=["entry"], condition=Q(round=None), name="one_bye_in_waiting"
            ),
        ]

    def __str__(self) -> str:
        return str(self.entry)
