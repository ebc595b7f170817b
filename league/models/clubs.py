from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.engine.names import filed_as
from league.models.accounts import NAME_LENGTH, User


class Club(models.Model):
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    slug = models.SlugField(_("short name"), max_length=NAME_LENGTH, unique=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    is_demo = models.BooleanField(_("invented for the demo"), default=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        ordering = ["name", "id"]
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])


class Role(models.TextChoices):
    """In rising order: each may do all that the one before may."""

    MEMBER = "member", _("Member")
    SCORER = "scorer", _("Scorer")
    ORGANISER = "organiser", _("Organiser")
    OWNER = "owner", _("Owner")

    @property
    def and_above(self) -> list["Role"]:
        roles = list(Role)
        return roles[roles.index(self) :]


class Membership(models.Model):
    club = models.ForeignKey(
        Club, models.CASCADE, related_name="memberships", verbose_name=_("club")
    )
    user = models.ForeignKey(
        User, models.CASCADE, related_name="memberships", verbose_name=_("account")
    )
    role = models.CharField(_("role"), max_length=16, choices=Role)

    class Meta:
        ordering = ["id"]
        verbose_name = _("membership")
        verbose_name_plural = _("memberships")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return f"{self.user} ({self.get_role_display()})"


class Player(models.Model):
    """Someone who plays at a club. Most never have an account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="players", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    sort_name = models.CharField(_("sorted as"), max_length=2 * NAME_LENGTH, editable=False)
    email = models.EmailField(_("email address"), blank=True)
    external_id = models.CharField(_("id in another system"), max_length=NAME_LENGTH, blank=True)
    user = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="players",
        verbose_name=_("account"),
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    # Only a sign-up says who this is, so a namesake whom the club knows comes first.
    is_from_signup = models.BooleanField(default=False, editable=False)
    is_retired = models.BooleanField(_("retired"), default=False)

    class Meta:
        ordering = ["sort_name", "id"]
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_player_per_account"),
            models.UniqueConstraint(
                fields=["club", "external_id"],
                condition=~Q(external_id=""),
                name="one_player_per_external_id",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @property
    def surname(self) -> str:
        """The part of the name that it sorts under."""
        return filed_as(self.name, self.sort_name)[0].partition(",")[0]


class Invitation(models.Model):
    """A link that gives one person a role and, if it names one, their player."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(_("role"), max_length=16, choices=Role)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField(_("expires"))
    accepted_at = models.DateTimeField(_("accepted"), null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return f"{self.club}: {self.get_role_display()}"


class AuditEvent(models.Model):
    """Who changed what, and when. It points at people by id, so that they can be forgotten."""

    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="audit_events", verbose_name=_("club")
    )
    actor = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", verbose_name=_("account")
    )
    action = models.CharField(_("action"), max_length=64)
    # Plain ids: the log outlives what it is about.
    tournament_id = models.BigIntegerField(null=True, db_index=True, verbose_name=_("tournament"))
    subject_type = models.CharField(_("kind"), max_length=32)
    subject_id = models.BigIntegerField(_("id"))
    detail = models.JSONField(_("detail"), default=dict)
    at = models.DateTimeField(_("when"), auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name = _("audit event")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"
