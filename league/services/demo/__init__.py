"""An invented club to try things in, made by playing through the services."""

from django.db import transaction
from django.utils.translation import gettext as _

from league.models import Club
from league.queries.access import SYSTEM
from league.services.clubs import create_club, free_slug
from league.services.demo.removing import remove_demo_club
from league.services.demo.roster import add_roster
from league.services.demo.season import add_season
from league.services.demo.tournaments import add_tournaments
from league.services.events import HistoryChanged, emit
from league.services.locks import lock_site
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.site import adopt_demo_clubs

__all__ = ["create_demo_club", "remove_demo_club"]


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
