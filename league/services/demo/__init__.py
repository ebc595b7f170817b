"""An invented club to try things in, made by playing through the services."""

from collections.abc import Callable
from itertools import count
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.models import Club, Membership, Role
from league.queries.access import SYSTEM, Actor
from league.services.audit import audit
from league.services.clubs import create_club, free_slug
from league.services.demo.aside import made_aside
from league.services.demo.roster import add_roster
from league.services.demo.season import NIGHTS_PLAYED, add_season
from league.services.demo.team_league import add_league
from league.services.demo.tournaments import TOURNAMENTS, add_open, add_tournaments
from league.services.events import HistoryChanged, emit
from league.services.locks import lock_club, lock_site, lock_tournaments
from league.services.permissions import require_role
from league.services.progress import Progress, no_progress
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.site import adopt_demo_clubs


def create_demo_club(
    *, progress: Progress = no_progress, on_applied: Callable[[Club], None] | None = None
) -> Club:
    """Makes it once. It has no account or password: it belongs to whoever sets the site up.

    `on_applied` is called inside the short transaction that adds it to the site.
    """
    is_there = Club.objects.filter(is_demo=True).exists()
    with made_aside(lambda: None if is_there else _new_club(progress)) as new:
        lock_site()
        club = _the_one_demo(new)
        adopt_demo_clubs()
        if on_applied:
            on_applied(club)
    return club


def _the_one_demo(new: Club | None) -> Club:
    """Another process may have been quicker."""
    if first := Club.objects.filter(is_demo=True).first():
        if new:
            new.delete()
        return first
    club = new or _new_club(no_progress)  # it was removed a moment ago
    club.is_demo, club.slug = True, free_slug("lantern-demo")
    club.save(update_fields=["is_demo", "slug"])
    return club


def _new_club(progress: Progress) -> Club:
    """Its short name is chosen later, from those that are free by then."""
    club = create_club(
        _("The Lantern Games Club"), slug=uuid4().hex, time_zone="Europe/Amsterdam", by=SYSTEM
    )
    add_roster(club)
    made = count(1)

    def one_more() -> None:
        progress(next(made), TOURNAMENTS + NIGHTS_PLAYED)

    add_tournaments(club, one_more)
    add_season(club, one_more)
    add_league(club)
    add_open(club)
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
        raise Conflict("not_a_demo", _("Only the demo club can be deleted."))
    site = lock_site()
    lock_club(club.pk)
    lock_tournaments(club.tournaments.all())
    owners = Membership.objects.filter(role=Role.OWNER)
    # A site without an owner would open its set-up link again.
    if owners.exists() and not owners.exclude(club=club).exists():
        raise Conflict("last_club", _("Found a club of your own first, from Account."))
    audit(by, "site.changed", site, demo_removed=club.pk)
    club.delete()
