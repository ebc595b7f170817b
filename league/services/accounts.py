from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Forbidden, InvalidInput
from league.models import ApiToken, User
from league.queries.access import SYSTEM, Actor
from league.services.audit import audit
from league.services.cleaning import check_fields, one_line
from league.services.secrets import digest_of, new_secret


def create_account(*, email: str, password: str, name: str = "") -> User:
    """Only set-up and invitations call this: there is no open sign-up."""
    user = User(email=email.strip().lower(), name=one_line(name))
    user.set_password(password)
    check_fields(user)
    if User.objects.filter(email__iexact=user.email).exists():
        raise InvalidInput(_("There is already an account with this address. Sign in."), "email")
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise InvalidInput(" ".join(error.messages), "password") from None
    user.save()
    return user


@transaction.atomic
def create_token(user: User, *, name: str = "", by: Actor) -> tuple[ApiToken, str]:
    """The token and its secret, which can't be shown again."""
    _require_holder(by, user)
    secret, digest = new_secret("cn_")
    token = ApiToken(user=user, name=one_line(name), digest=digest)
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


def holder_of_token(secret: str) -> User | None:
    return User.objects.filter(
        is_active=True, api_tokens__digest=digest_of(secret), api_tokens__revoked_at=None
    ).first()


def _require_holder(actor: Actor, user: User) -> None:
    if actor not in (SYSTEM, user):
        raise Forbidden(_("Only its holder can do that to an account."))
