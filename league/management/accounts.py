"""The account that a command's argument names."""

from django.core.management.base import CommandError
from django.utils.translation import gettext as _

from league.models import User
from league.services.accounts import account_with


def account_named(email: str) -> User:
    user = account_with(email)
    if user is None:
        raise CommandError(_("There is no account for %(email)s.") % {"email": email})
    if not user.is_active:
        raise CommandError(_("The account for %(email)s is switched off.") % {"email": email})
    return user
