"""First-run set-up, and the switches that hold for the whole site."""

from django.conf import settings
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from league.errors import Forbidden
from league.models import Club, Membership, Role, SiteSettings, User
from league.queries.access import SYSTEM, Actor
from league.services.accounts import create_account
from league.services.audit import audit
from league.services.clubs import create_club, ensure_own_player
from league.services.locks import lock_site
from league.services.permissions import require_an_owner


def setup_token() -> str | None:
    """The secret in the set-up link. It is good until the site has an owner."""
    if Membership.objects.filter(role=Role.OWNER).exists():
        return None
    return salted_hmac("clubnight.setup", "first owner", algorithm="sha256").hexdigest()[:32]


def is_setup_token(token: str) -> bool:
    expected = setup_token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def set_up(
    token: str, *, club: str, email: str, password: str, name: str = "", time_zone: str = "UTC"
) -> tuple[User, Club]:
    """The first account and its club, for whoever holds the set-up link."""
    lock_site()
    if not is_setup_token(token):
        raise Forbidden(_("This set-up link is no longer valid."))
    return found_club_with_account(
        club, email=email, password=password, name=name, time_zone=time_zone
    )


@transaction.atomic
def found_club_with_account(
    club: str, *, email: str, password: str, name: str, time_zone: str, allow_weak: bool = False
) -> tuple[User, Club]:
    """A new account and the club that it owns, or neither."""
    owner = create_account(email=email, password=password, name=name, allow_weak=allow_weak)
    return owner, found_club(club, owner=owner, time_zone=time_zone, by=SYSTEM)


@transaction.atomic
def found_club(name: str, *, owner: User, time_zone: str = "UTC", by: Actor) -> Club:
    """A club with its owner's player."""
    club = create_club(name, time_zone=time_zone, owner=owner, by=by)
    ensure_own_player(owner, club)
    adopt_demo_clubs()
    return club


def adopt_demo_clubs() -> None:
    """A demo club has no account of its own, so it belongs to whoever set the site up."""
    if first := Membership.objects.filter(role=Role.OWNER).first():
        for demo in Club.objects.filter(is_demo=True).exclude(memberships__role=Role.OWNER):
            demo.memberships.update_or_create(user=first.user, defaults={"role": Role.OWNER})


@transaction.atomic
def allow_phones(allowed: bool, *, by: Actor) -> None:
    require_an_owner(by)
    site, _created = SiteSettings.objects.update_or_create(pk=1, defaults={"allow_phones": allowed})
    audit(by, "site.changed", site, allow_phones=allowed)


def mail_is_set_up() -> bool:
    return not settings.EMAIL_BACKEND.endswith(".dummy.EmailBackend")
