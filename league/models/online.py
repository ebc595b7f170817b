"""Online play. Whatever is owed at some time is a column here, so a restart forgets nothing."""

import secrets
from functools import lru_cache

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from gameplugins.contract import Seating
from league.engine.online_settings import OnlineSettings
from league.models.clubs import Player
from league.models.matches import Match, Seat
from league.models.tournaments import Round


def new_seed() -> str:
    return secrets.token_hex(32)


@lru_cache(maxsize=256)
def _parsed(**settings: object) -> OnlineSettings:
    return OnlineSettings.parse(settings)


class OnlineRound(models.Model):
    """A round at real tables has one too, if it has a date to be played by."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="online")
    play_by = models.DateTimeField(_("play by"), null=True, blank=True, db_index=True)
    is_chased = models.BooleanField(default=False)  # its unplayed matches went to the organisers
    secret = models.CharField(max_length=64, default=new_seed, editable=False)  # duplicate deals
    is_over = models.BooleanField(default=False)  # for good: its secret is out

    def __str__(self) -> str:
        return str(self.round)


class Appointment(models.Model):
    """An online match that has been called to its table, or any for which a time is offered."""

    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="appointment"
    )
    settings = models.JSONField(default=dict, blank=True)  # of a friendly
    is_called = models.BooleanField(default=True)  # no longer, after a change of line-up
    is_due = models.BooleanField(default=False, db_index=True)  # it may be able to start
    no_show_at = models.DateTimeField(null=True, blank=True, db_index=True)
    is_mail_owed = models.BooleanField(default=False, db_index=True)
    proposed_time = models.DateTimeField(_("proposed time"), null=True, blank=True)
    other_times = models.JSONField(default=list, blank=True)  # offered beside it, in ISO form
    agreed_by = models.JSONField(default=list, blank=True)  # indexes of sides
    has_seen_deals = models.BooleanField(default=False)  # it was restarted
    rematch_of = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    # Counts remarks and news of a rematch, which watchers hear of but which make nothing stale.
    asides = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.match)


class CheckIn(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="check_ins")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField(_("checked in"))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_check_in")]

    def __str__(self) -> str:
        return str(self.player)


class PlayState(models.Model):
    """A match as it is being played. Nobody may be shown `secret` or `state` while it runs."""

    class Status(models.TextChoices):
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        FAILED = "failed", _("Halted by a fault in the game")
        FINISHED = "finished", _("Played to its end")
        STOPPED = "stopped", _("Ended early")

    UNDER_WAY = (Status.RUNNING, Status.PAUSED, Status.FAILED)

    match = models.OneToOneField(
        Match, models.CASCADE, related_name="play", verbose_name=_("match")
    )
    # Copies of the match's and the tournament's, so that a move reads this row alone.
    game = models.CharField(_("game"), max_length=64)
    settings = models.JSONField(_("settings"))
    sides = models.PositiveSmallIntegerField()
    needs_winner = models.BooleanField()

    secret = models.CharField(max_length=64, editable=False)
    is_duplicate = models.BooleanField(_("duplicate deals"), default=False)
    opening_events = models.JSONField(default=list, editable=False)
    state = models.JSONField(default=dict, editable=False)
    state_version = models.PositiveIntegerField(_("version of the game"))

    status = models.CharField(_("status"), max_length=16, choices=Status, db_index=True)
    seq = models.PositiveIntegerField(_("moves made"), default=0)
    # Rises with every write, a pause included. A writer names the one that it read.
    revision = models.PositiveIntegerField(default=0, editable=False)
    hands_played = models.PositiveIntegerField(_("hands played"), default=0)
    recent_events = models.JSONField(default=list, editable=False)  # [seq, event] pairs
    to_move = models.JSONField(_("seats to move"), default=list)
    bots = models.JSONField()  # by seat: the bot that plays it now, or ""
    timeouts = models.JSONField()  # by seat: turns missed in a row
    forfeited = models.JSONField(default=list)  # sides for which a bot only keeps the game going

    clock_set_at = models.DateTimeField()  # while paused or halted: when the clocks stopped
    deadline = models.DateTimeField(_("deadline"), null=True, blank=True)
    window_key = models.TextField(blank=True)  # the sand timer that `deadline` belongs to
    gap_ends_at = models.DateTimeField(null=True, blank=True)
    bot_due_at = models.DateTimeField(null=True, blank=True)
    remind_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("online match")
        verbose_name_plural = _("online matches")

    def __str__(self) -> str:
        return gettext("Match %(id)s") % {"id": self.match_id}

    @property
    def config(self) -> OnlineSettings:
        return _parsed(**self.settings)

    @property
    def seating(self) -> Seating:
        return Seating(len(self.bots), self.sides, self.needs_winner)

    @property
    def is_under_way(self) -> bool:
        return self.status in self.UNDER_WAY

    @property
    def people_to_move(self) -> list[int]:
        return [seat for seat in self.to_move if not self.bots[seat]]

    @property
    def bots_to_move(self) -> list[int]:
        return [seat for seat in self.to_move if self.bots[seat]]


class Move(models.Model):
    """The log, which is only added to. Events are public; the move itself may be hidden."""

    class Origin(models.TextChoices):
        PLAYER = "player", _("Player")
        BOT = "bot", _("Bot")
        TIMEOUT = "timeout", _("Time ran out")
        FORCED = "forced", _("Forced")

    # The constraint's index serves lookups by play.
    play = models.ForeignKey(PlayState, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField()  # the moves made before it
    seat = models.PositiveSmallIntegerField()
    move = models.JSONField(editable=False)
    events = models.JSONField(editable=False)
    origin = models.CharField(max_length=8, choices=Origin)
    request_key = models.CharField(max_length=64, blank=True)  # a digest
    at = models.DateTimeField()

    class Meta:
        ordering = ["play_id", "seq"]
        constraints = [models.UniqueConstraint(fields=["play", "seq"], name="one_move_per_seq")]

    def __str__(self) -> str:
        return gettext("Move %(number)s") % {"number": self.seq + 1}


class Review(models.Model):
    """What the choices of a finished play cost. It names nobody, and can be worked out again."""

    play = models.OneToOneField(PlayState, models.CASCADE, primary_key=True, related_name="review")
    moves = models.PositiveIntegerField()  # how many were looked at, from the start
    choices = models.JSONField()  # each with the fields of `gameplugins.reviews.Choice`

    def __str__(self) -> str:
        return str(self.play)


class HostEvent(models.Model):
    """What the site or an organiser did to a match, as against what the game did.

    It belongs to the match, so it outlives a restart. It is public, and holds no words.
    """

    class Kind(models.TextChoices):
        TIMED_OUT = "timed_out"
        FORFEITED = "forfeited"
        RETURNED = "returned"
        SUBSTITUTED = "substituted"
        BOT_TOOK_OVER = "bot_took_over"
        SEAT_GIVEN_BACK = "seat_given_back"
        PAUSED = "paused"
        HALTED = "halted"
        RESUMED = "resumed"
        TIME_GIVEN = "time_given"
        TIME_RESTORED = "time_restored"
        TURN_TIME_CHANGED = "turn_time_changed"
        RESTARTED = "restarted"
        SETTLED = "settled"
        CALLED_OFF = "called_off"
        REOPENED = "reopened"
        RESULT_ENTERED = "result_entered"
        RESULT_CORRECTED = "result_corrected"
        FORFEITS_RANKED_LAST = "forfeits_ranked_last"
        TIE_DECIDED = "tie_decided"

    class Cause(models.TextChoices):
        ORGANISER = "organiser"
        PLAYER = "player"
        TOURNAMENT = "tournament"
        SAND_TIMER = "sand_timer"
        MISSED_TURNS = "missed_turns"
        NO_SHOW = "no_show"
        RESIGNED = "resigned"
        WITHDRAWN = "withdrawn"
        DISQUALIFIED = "disqualified"
        FORFEIT = "forfeit"
        CHECK_IN = "check_in"
        LOT = "lot"

    match = models.ForeignKey(Match, models.CASCADE, related_name="host_events")
    kind = models.CharField(max_length=32, choices=Kind)
    cause = models.CharField(max_length=32, choices=Cause, blank=True)
    # Moves made by then, a timeout's own included. Empty: before the deal that counts.
    seq = models.PositiveIntegerField(null=True, blank=True)
    # A row and not a number, since a table is renumbered when a side leaves it.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    # Who sat there then, for a substitute may have come since.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    seconds = models.PositiveIntegerField(null=True, blank=True)
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.kind


class Remark(models.Model):
    """It holds no words, so each reader gets their own language."""

    class Phrase(models.TextChoices):
        GOOD_LUCK = "good_luck", _("Good luck")
        WELL_PLAYED = "well_played", _("Well played")
        BAD_LUCK = "bad_luck", _("Bad luck")
        ONE_MOMENT = "one_moment", _("One moment")
        THANK_YOU = "thank_you", _("Thank you")
        GOOD_GAME = "good_game", _("Good game")

    match = models.ForeignKey(Match, models.CASCADE, related_name="remarks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    phrase = models.CharField(max_length=32, choices=Phrase)
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.get_phrase_display()


class Pulse(models.Model):
    """When running clocks were last looked after. A gap means that the site was down."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    at = models.DateTimeField(null=True)  # empty while no clock runs

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_pulse")]

    def __str__(self) -> str:
        return str(self.at)
