from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.models import Club, Fixture, Match, Role, Team, Venue
from league.queries.access import Actor
from league.queries.teams.squads import unfinished_tournaments
from league.services.audit import audit
from league.services.changes import changing
from league.services.input_checks import assign
from league.services.leagues.compromises import note_compromises_in
from league.services.locks import lock_club, lock_tournaments
from league.services.permissions import require_role
from league.services.teams.squads import set_squad


@transaction.atomic
def create_team(
    club: Club,
    *,
    by: Actor,
    name: str,
    players: Sequence[int] = (),
    captains: Sequence[int] = (),
    venue: Venue | None = None,
) -> Team:
    """`players` and `captains` are ids. A captain is in the squad, whether listed there or not."""
    require_role(by, club.pk, Role.ORGANISER)
    lock_club(club.pk)
    team = Team(club=club, venue=_own(club, venue))
    _name(team, {"name": name})
    team.save()
    audit(by, "team.created", team)
    if players or captains:
        set_squad(team, players=players, captains=captains, by=by)
    return team


@transaction.atomic
def update_team(team: Team, *, by: Actor, **changes: Any) -> None:
    """Takes what `create_team` takes. Finished tournaments keep the name and venue of their day."""
    require_role(by, team.club_id, Role.ORGANISER)
    lock_club(team.club_id)
    team.refresh_from_db()
    if squad := {key: changes.pop(key) for key in ("players", "captains") if key in changes}:
        set_squad(team, by=by, **squad)
    old_venue = team.venue
    team.venue = _own(team.club, changes.pop("venue", old_venue))
    changed = _name(team, changes) + ["venue"] * (team.venue != old_venue)
    if not changed:
        return
    team.save(update_fields=changed)
    lock_tournaments(unfinished_tournaments(team))
    for tournament in unfinished_tournaments(team):
        with changing(tournament, by=by):
            tournament.entries.filter(club_team=team).update(name=team.name)
            if "venue" in changed:
                _move_home_fixtures(team, tournament.pk, old_venue)
    if "venue" in changed:
        note_compromises_in(team.club_id)
    audit(by, "team.changed", team, fields=changed)


@transaction.atomic
def replace_captain_link(team: Team, *, by: Actor) -> None:
    """The old one stops working at once, also on phones that have opened it."""
    require_role(by, team.club_id, Role.ORGANISER)
    team.link_made_at = timezone.now()
    team.save(update_fields=["link_made_at"])
    audit(by, "team.link_replaced", team)


def check_team_deletion(team: Team) -> None:
    if entry := team.entries.select_related("tournament").first():
        message = _("%(team)s is entered in %(tournament)s, so it can't be deleted.")
        raise Conflict("team_has_history", message % {"team": team, "tournament": entry.tournament})


@transaction.atomic
def delete_team(team: Team, *, by: Actor) -> None:
    """Its players stay in the club."""
    require_role(by, team.club_id, Role.ORGANISER)
    lock_club(team.club_id)
    check_team_deletion(team)
    audit(by, "team.deleted", team)
    team.delete()


def _own(club: Club, venue: Venue | None) -> Venue | None:
    if venue and venue.club_id != club.pk:
        raise InvalidInput(_("There is no such venue in this club."), "venue")
    return venue


def _name(team: Team, changes: dict[str, object]) -> list[str]:
    changed = assign(team, changes, {"name"})
    others = team.club.teams.exclude(pk=team.pk).values_list("name", flat=True)
    if changed and name_key(team.name) in map(name_key, others):
        raise InvalidInput(_("There is already a team called %(name)s.") % {"name": team}, "name")
    return changed


def _move_home_fixtures(team: Team, tournament_id: int, old_venue: Venue | None) -> None:
    """One that was moved to a third place stays there."""
    at_home = Match.objects.filter(
        tournament=tournament_id,
        status__in=(Match.Status.WAITING, Match.Status.READY),
        sides__index=0,
        sides__seats__entry__club_team=team,
    )
    Fixture.objects.filter(match__in=at_home, venue=old_venue).update(venue=team.venue)
