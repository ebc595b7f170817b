from django.db import models
from django.utils.translation import gettext_lazy as _

from league.models.accounts import NAME_LENGTH
from league.models.clubs import Player
from league.models.entries import DoorMarks, Entry, joined
from league.models.tournaments import Tournament


class Signup(DoorMarks):
    """A request for a place. Once it has an entry, the entry's marks at the door are what count."""

    class Status(models.TextChoices):
        PENDING = "pending", _("To be approved")
        ACCEPTED = "accepted", _("Accepted")
        WAITING = "waiting", _("On the waiting list")
        CANCELLED = "cancelled", _("Cancelled")

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="signups", verbose_name=_("tournament")
    )
    # Two who each looked for a partner share one.
    entry = models.ForeignKey(
        Entry, models.SET_NULL, null=True, editable=False, related_name="signups"
    )
    names = models.JSONField(_("names"), default=list)  # as typed, one for each player
    needs_partner = models.BooleanField(_("looking for a partner"), default=False)
    email = models.EmailField(_("email address"), blank=True)
    answers = models.JSONField(_("answers"), default=dict, blank=True)  # by question
    category = models.CharField(_("category"), max_length=NAME_LENGTH, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status)
    language = models.CharField(max_length=16, blank=True, editable=False)  # of its mail
    # Of the request that made it, so that a repeat is known. Its private link derives from this.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["id"]
        verbose_name = _("sign-up")
        verbose_name_plural = _("sign-ups")

    def __str__(self) -> str:
        return joined(self.names)

    @property
    def current_status(self) -> "Signup.Status":
        """One whose entry has withdrawn counts as cancelled, until the entry returns."""
        is_out = self.entry is not None and not self.entry.is_active
        return Signup.Status.CANCELLED if is_out else Signup.Status(self.status)

    @property
    def people(self) -> list[tuple[str, Player | None]]:
        """Reads the players, so prefetch them for a list: `queries.signups.signups_of`."""
        players = {link.index: link.player for link in self.links.all()}
        return [(name, players.get(index)) for index, name in enumerate(self.names)]

    @property
    def answered(self) -> list[tuple[str, str]]:
        """For templates, in which a question called "items" would hide the method."""
        return list(self.answers.items())


class SignupPlayer(models.Model):
    """Whom one of a sign-up's names stands for: a new guest, or a player whom the club knows."""

    signup = models.ForeignKey(Signup, models.CASCADE, related_name="links")
    index = models.PositiveSmallIntegerField()  # in `names`
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["signup_id", "index"]
        constraints = [
            models.UniqueConstraint(fields=["signup", "index"], name="one_player_per_name"),
            models.UniqueConstraint(fields=["signup", "player"], name="once_in_a_signup"),
        ]

    def __str__(self) -> str:
        return str(self.player)
