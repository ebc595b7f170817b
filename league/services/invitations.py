"""Single-use links that give a role. Only such a link ties an account to a player."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Club, Invitation, Membership, Player, Role, User
from league.queries.access import Actor, account_of, role_in
from league.services.accounts import create_account
from league.services.audit import audit
from league.services.input_checks import no_such_player
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.secrets import digest_of, new_secret

VALID_FOR = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    """A link is worth no more than its maker is now, so that removing an organiser ends theirs."""
    unused = Invitation.objects.filter(accepted_at=None, expires_at__gt=timezone.now())
    maker = Membership.objects.filter(club=OuterRef("club"), user=OuterRef("created_by"))
    still_good = Q(created_by=None) | Q(created_by__is_superuser=True)
    for role in Role:
        still_good |= Q(Exists(maker.filter(role__in=_may_give(role).and_above)), role=role)
    return unused.filter(still_good).select_related("club", "player")


def invitation_for(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).first()


def roles_to_give(actor: Actor, club: Club) -> list[Role]:
    own = role_in(actor, club.pk)
    return [role for role in Role if own in _may_give(role).and_above]


@transaction.atomic
def invite(
    club: Club, role: Role, *, player: Player | None = None, by: Actor
) -> tuple[Invitation, str]:
    """The invitation, and the secret for its link, which can't be shown again."""
    require_role(by, club.pk, _may_give(role))
    if player and player.club_id != club.pk:
        raise no_such_player("player")
    if player and player.user_id:
        raise _claimed(player)
    secret, digest = new_secret()
    invitation = Invitation.objects.create(
        club=club,
        role=role,
        player=player,
        digest=digest,
        created_by=account_of(by),
        expires_at=timezone.now() + VALID_FOR,
    )
    audit(by, "invitation.created", invitation, role=role, player=invitation.player_id)
    return invitation, secret


@transaction.atomic
def revoke_invitation(invitation: Invitation, *, by: Actor) -> None:
    require_role(by, invitation.club_id, _may_give(Role(invitation.role)))
    audit(by, "invitation.revoked", invitation)
    invitation.delete()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    """Never lowers a role that the account already has."""
    club, role = invitation.club, Role(invitation.role)
    lock_club(club.pk)
    if not open_invitations().filter(pk=invitation.pk).update(accepted_at=timezone.now()):
        raise Conflict("invitation_used", _("This link has been used or has expired."))
    if invitation.player:
        _claim(invitation.player, user)
    if not Membership.objects.filter(club=club, user=user, role__in=role.and_above).exists():
        Membership.objects.update_or_create(club=club, user=user, defaults={"role": role})
    audit(user, "invitation.accepted", invitation, role=role, player=invitation.player_id)


@transaction.atomic
def sign_up(invitation: Invitation, *, email: str, password: str, name: str = "") -> User:
    name = name or (invitation.player.name if invitation.player else "")
    user = create_account(email=email, password=password, name=name)
    accept_invitation(invitation, user)
    return user


def _may_give(role: Role) -> Role:
    return Role.OWNER if role in Role.ORGANISER.and_above else Role.ORGANISER


def _claim(player: Player, user: User) -> None:
    if Player.objects.filter(club_id=player.club_id, user=user).exists():
        raise Conflict("has_player", _("Your account already has a player in this club."))
    if not Player.objects.filter(pk=player.pk, user=None).update(user=user):
        raise _claimed(player)


def _claimed(player: Player) -> Conflict:
    message = _("%(player)s already has an account.") % {"player": player}
    return Conflict("player_claimed", message)
