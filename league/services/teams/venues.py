from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.models import Club, Match, Role, Venue
from league.queries.access import Actor
from league.services.audit import audit
from league.services.input_checks import assign
from league.services.leagues.compromises import note_compromises_in
from league.services.locks import lock_club
from league.services.permissions import require_role

EDITABLE = {"name", "address", "capacity"}


@transaction.atomic
def create_venue(
    club: Club, *, by: Actor, name: str, address: str = "", capacity: int = 1
) -> Venue:
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    venue = Venue(club=club)
    _edit(venue, {"name": name, "address": address, "capacity": capacity})
    venue.save()
    audit(by, "venue.created", venue)
    return venue


@transaction.atomic
def update_venue(venue: Venue, *, by: Actor, **changes: object) -> None:
    require_role(by, venue.club_id, Role.ORGANISER)
    lock_club(venue.club_id)
    if changed := _edit(venue, changes):
        venue.save(update_fields=changed)
        # Pages that show it are cached by these versions.
        hosted = venue.club.tournaments.filter(matches__fixture__venue=venue)
        hosted.update(version=F("version") + 1)
        if "capacity" in changed:
            note_compromises_in(venue.club_id)
        audit(by, "venue.changed", venue, fields=changed)


def check_venue_deletion(venue: Venue) -> None:
    if team := venue.teams.first():
        message = _("%(team)s plays at %(venue)s. Give the team another venue first.")
        raise Conflict("venue_in_use", message % {"team": team, "venue": venue})
    if venue.fixtures.filter(match__status__in=Match.STILL_OUT).exists():
        message = _("Fixtures are still to be played at %(venue)s. Move them first.")
        raise Conflict("venue_in_use", message % {"venue": venue})


@transaction.atomic
def delete_venue(venue: Venue, *, by: Actor) -> None:
    require_role(by, venue.club_id, Role.ORGANISER)
    lock_club(venue.club_id)
    check_venue_deletion(venue)
    audit(by, "venue.deleted", venue)
    venue.delete()


def _edit(venue: Venue, changes: dict[str, object]) -> list[str]:
    changed = assign(venue, changes, EDITABLE)
    others = venue.club.venues.exclude(pk=venue.pk).values_list("name", flat=True)
    if "name" in changed and name_key(venue.name) in map(name_key, others):
        raise InvalidInput(_("There is already a venue called %(name)s.") % {"name": venue}, "name")
    return changed
