from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Direction
from league.engine.formats import get_format
from league.engine.formats.base import BracketFormat, Format
from league.engine.prize_settings import PrizeSettings
from league.engine.settings import StageSettings
from league.engine.signup_settings import SignupSettings
from league.engine.standings_settings import under_todays_rules
from league.models.accounts import NAME_LENGTH
from league.models.clubs import Club
from league.models.seasons import Season
from league.models.sessions import ClubSession


class Mode(models.TextChoices):
    TABLE = "table", _("At real tables")
    ONLINE = "online", _("Online")


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Not started")  # "Open" would seem to say that anyone can sign up
        RUNNING = "running", _("Running")
        FINISHED = "finished", _("Finished")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        MEMBERS = "members", _("Members only")

    club = models.ForeignKey(
        Club, models.CASCADE, related_name="tournaments", verbose_name=_("club")
    )
    club_session = models.ForeignKey(
        ClubSession, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    play_off_of = models.ForeignKey(
        Season, models.SET_NULL, null=True, editable=False, related_name="play_offs"
    )
    # The tournament whose entries it was made from, as a consolation is.
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="follow_ups"
    )
    # A field that is split by rating keeps section A, and the other sections follow it.
    section = models.CharField(max_length=1, blank=True, editable=False)
    # Its standings decide the prizes for the consolation.
    consolation = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+"
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    game = models.CharField(_("game"), max_length=64)
    options = models.JSONField(_("options"), default=dict, blank=True)
    mode = models.CharField(_("played"), max_length=16, choices=Mode, default=Mode.TABLE)
    online = models.JSONField(_("settings for online play"), default=dict, blank=True)
    starts_at = models.DateTimeField(_("starts"), null=True, blank=True)
    place = models.CharField(_("where"), max_length=200, blank=True)
    description = models.TextField(_("description"), max_length=5000, blank=True)
    fee = models.CharField(_("fee"), max_length=NAME_LENGTH, blank=True)
    signup = models.JSONField(_("settings for signing up"), default=dict, blank=True)
    prizes = models.JSONField(_("prizes"), default=dict, blank=True)
    visibility = models.CharField(
        _("who can see it"), max_length=16, choices=Visibility, default=Visibility.PUBLIC
    )
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    # Kept here so that the hall of fame can be paged. It means something once it is finished.
    has_winner = models.BooleanField(default=True, editable=False)
    draw_seed = models.BigIntegerField(_("seed for draws"))
    team_best = models.PositiveSmallIntegerField(_("entries that count for a team"), default=3)
    # Rises with every change, so it names a state for caches, ETags and live updates.
    version = models.PositiveIntegerField(default=1, editable=False)
    # How many of those changes only wrote on a sheet that doesn't count yet.
    sheet_changes = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    def is_for_teams(self) -> bool:
        """Its entries decide that, so it takes a query."""
        return self.entries.exclude(club_team=None).exists()

    @property
    def signup_settings(self) -> SignupSettings:
        return SignupSettings.parse(self.signup)

    @property
    def prize_settings(self) -> PrizeSettings:
        return PrizeSettings.parse(self.prizes)

    @property
    def is_event(self) -> bool:
        """Whether it is announced, as an open is. A club's ordinary evening is not."""
        has_details = self.starts_at or self.place or self.description or self.fee
        return bool(has_details or self.signup.get("open") or self.signup.get("limit"))

    @property
    def standings_version(self) -> int:
        """Rises with every change that could move the standings."""
        return self.version - self.sheet_changes


class Stage(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        FINISHED = "finished", pgettext_lazy("a stage", "Finished")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="stages", verbose_name=_("tournament")
    )
    number = models.PositiveSmallIntegerField(_("number"))
    format = models.CharField(_("format"), max_length=32)
    settings = models.JSONField(_("settings"), default=dict, blank=True)
    # Kept here so that the standings outlive the game's plugin.
    direction = models.CharField(
        max_length=16, choices=[(each.value, each.value) for each in Direction], editable=False
    )
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    round_count = models.PositiveIntegerField(_("rounds in all"), null=True, editable=False)
    is_closed = models.BooleanField(_("ended by the organiser"), default=False)
    preferred_at_cut = models.JSONField(default=list, editable=False)  # entry ids

    class Meta:
        ordering = ["tournament_id", "number"]
        verbose_name = _("stage")
        verbose_name_plural = _("stages")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_per_number")
        ]

    def __str__(self) -> str:
        return gettext(self.engine.name)

    @property
    def engine(self) -> Format[Any]:
        return get_format(self.format)

    @property
    def config(self) -> StageSettings:
        """The settings, typed and with their defaults. Only a begun stage keeps old rules."""
        is_waiting = self.status == Stage.Status.WAITING
        settings = under_todays_rules(self.settings) if is_waiting else self.settings
        config: StageSettings = self.engine.settings_type.parse(settings)
        return config

    @property
    def is_bracket(self) -> bool:
        return isinstance(self.engine, BracketFormat)


class Round(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", verbose_name=_("tournament")
    )
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds", verbose_name=_("stage"))
    number = models.PositiveIntegerField(_("number"))  # runs on across stages
    published_at = models.DateTimeField(_("published"), null=True, blank=True)
    is_outdated = models.BooleanField(_("drawn before a change"), default=False)
    compromises = models.JSONField(default=list, editable=False)

    class Meta:
        ordering = ["tournament_id", "number"]
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament_id, self.number])

    @property
    def is_draft(self) -> bool:
        return self.published_at is None


class RoundClock(models.Model):
    """Running, it has an end; paused, the time left. A round with no row has not been started."""

    round = models.OneToOneField(Round, models.CASCADE, related_name="clock")
    minutes = models.PositiveSmallIntegerField(_("minutes at the start"))
    started_at = models.DateTimeField(null=True, editable=False)  # 0.1.0 didn't keep it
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


class Autopilot(models.Model):
    """What the site does for a tournament without being asked."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="autopilot"
    )
    is_paused = models.BooleanField(_("paused"), default=False)
    draw_due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    draw_problem = models.TextField(blank=True)  # why the next round waits for the organiser
    # A round that the organiser took back is theirs to draw again.
    highest_round = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.tournament)
