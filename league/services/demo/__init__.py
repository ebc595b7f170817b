"""An invented club to try things in, made by playing through the services."""

from django.db import transaction
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Club, Membership, Role
from league.queries.access import SYSTEM, Actor
from league.services.audit import audit
from league.services.clubs import create_club, free_slug
from league.services.demo.roster import add_roster
from league.services.demo.season import add_season
from league.services.demo.tournaments import add_tournaments
from league.services.events import HistoryChanged, emit
from league.services.locks import lock_club, lock_site, lock_tournaments
from league.services.permissions import require_role
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.site import adopt_demo_clubs


@transaction.atomic
def create_demo_club() -> Club:
    """Makes it once. It has no account or password: it belongs to whoever sets the site up."""
    lock_site()
    club = Club.objects.filter(is_demo=True).first() or _new_demo_club()
    adopt_demo_clubs()
    return club


def _new_demo_club() -> Club:
    club = create_club(
        _("The Lantern Games Club"),
        slug=free_slug("lantern-demo"),
        time_zone="Europe/Amsterdam",
        by=SYSTEM,
    )
    club.is_demo = True
    club.save(update_fields=["is_demo"])
    add_roster(club)
    add_tournaments(club)
    add_season(club)
    _rate_in_order_of_play(club)
    return club


def _rate_in_order_of_play(club: Club) -> None:
    """Results were rated as they came in, and moved into the past afterwards."""
    emit(HistoryChanged(club.pk))
    for rating_list in rebuilds_owed().filter(club=club):
        rebuild_ratings(rating_list.pk)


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
