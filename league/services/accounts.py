"""Accounts and their tokens."""

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Forbidden, InvalidInput
from league.models import ApiToken, Role, User
from league.queries.access import SYSTEM, Actor, clubs_of
from league.services.audit import audit
from league.services.input_checks import assign, check_fields, one_line
from league.services.players import update_player
from league.services.secrets import digest_of, new_secret


def account_with(email: str) -> User | None:
    return User.objects.filter(email__iexact=email.strip()).first()


def create_account(*, email: str, password: str, name: str = "", allow_weak: bool = False) -> User:
    """Only set-up, invitations and the operator call this: there is no open sign-up."""
    user = User(email=email.strip().lower(), name=one_line(name))
    user.set_password(password)
    check_fields(user)
    if account_with(user.email):
        raise InvalidInput(_("There is already an account with this address. Sign in."), "email")
    if not password:
        raise InvalidInput(_("The password can't be empty."), "password")
    if not allow_weak and (weakness := weakness_of(password)):
        raise InvalidInput(weakness, "password")
    user.save()
    return user


def weakness_of(password: str) -> str:
    """What is wrong with a password, or "" for a good one."""
    try:
        validate_password(password)
    except ValidationError as error:
        return " ".join(error.messages)
    return ""


@transaction.atomic
def rename_account(user: User, name: str, *, by: Actor) -> None:
    """A namesake player follows, in the clubs whose roster this account may edit."""
    _require_holder(by, user)
    namesakes = list(user.players.filter(name=user.name, club__in=clubs_of(user, Role.ORGANISER)))
    if assign(user, {"name": name}, {"name"}):
        user.save(update_fields=["name"])
        audit(by, "account.renamed", user)
        for player in namesakes if user.name else ():
            update_player(player, name=user.name, by=by)


@transaction.atomic
def create_token(
    user: User, *, name: str = "", is_read_only: bool = False, by: Actor
) -> tuple[ApiToken, str]:
    """The token and its secret, which can't be shown again."""
    _require_holder(by, user)
    secret, digest = new_secret("cn_")
    token = ApiToken(user=user, name=one_line(name), digest=digest, is_read_only=is_read_only)
    check_fields(token)
    token.save()
    audit(by, "token.created", token)
    return token, secret


@transaction.atomic
def revoke_token(token: ApiToken, *, by: Actor) -> None:
    _require_holder(by, token.user)
    token.revoked_at = token.revoked_at or timezone.now()
    token.save(update_fields=["revoked_at"])
    audit(by, "token.revoked", token)


def token_with(secret: str) -> ApiToken | None:
    """If it still works."""
    working = ApiToken.objects.filter(user__is_active=True, revoked_at=None)
    return working.select_related("user").filter(digest=digest_of(secret)).first()


def _require_holder(actor: Actor, user: User) -> None:
    if actor not in (SYSTEM, user):
        raise Forbidden(_("Only its holder can do that to an account."))
