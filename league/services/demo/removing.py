from django.db import transaction
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Club, Membership, Role
from league.queries.access import Actor
from league.services.audit import audit
from league.services.locks import lock_club, lock_site, lock_tournaments
from league.services.permissions import require_role


@transaction.atomic
def remove_demo_club(club: Club, *, by: Actor) -> None:
    """With everything that was added to it. Accounts stay. A real club is never removed."""
    require_role(by, club.pk, Role.OWNER)
    if not club.is_demo:
        raise Conflict("not_a_demo", _("Only the demo club can be removed."))
    site = lock_site()
    lock_club(club.pk)
    lock_tournaments(club.tournaments.all())
    owners = Membership.objects.filter(role=Role.OWNER)
    # A site without an owner would open its set-up link again.
    if owners.exists() and not owners.exclude(club=club).exists():
        raise Conflict("last_club", _("Found a club of your own first, from Account."))
    audit(by, "site.changed", site, demo_removed=club.pk)
    club.delete()
