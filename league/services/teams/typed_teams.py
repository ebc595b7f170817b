"""Teams, venues and squads from what an organiser types. What is already there is found again."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from league.engine.names import name_key
from league.errors import Conflict, InvalidInput
from league.files import UnreadableFile
from league.files.errors import at_row
from league.files.typed_teams import TypedMember, read_member, read_typed_teams
from league.models import Club, Role, SquadMember, Team, Venue
from league.queries.access import Actor
from league.services.input_checks import inside, one_line
from league.services.locks import lock_club
from league.services.permissions import require_role
from league.services.teams.squads import LARGEST_SQUAD, add_to_squad, set_captain
from league.services.teams.teams import create_team, update_team
from league.services.teams.venues import create_venue
from league.services.typed_names import TypedPlayers, add_by_name

MOST_TEAMS = 100
MOST_PLAYERS = 1500


@dataclass(frozen=True)
class TypedTeams:
    new: list[Team]
    joined: int  # players, who may have been in the club already
    warnings: list[str]


@transaction.atomic
def add_typed_teams(club: Club, text: str, *, by: Actor) -> TypedTeams:
    require_role(by, club.pk, Role.ORGANISER)
    try:
        rows = read_typed_teams(text)
    except UnreadableFile as unreadable:
        raise InvalidInput(str(unreadable)) from None
    people = [(row.row, member.text) for row in rows for member in row.members]
    if len({name_key(row.name) for row in rows}) > MOST_TEAMS or len(people) > MOST_PLAYERS:
        message = _("Add at most %(teams)s teams and %(players)s players at a time.")
        raise InvalidInput(message % {"teams": MOST_TEAMS, "players": MOST_PLAYERS})
    lock_club(club.pk)
    named = add_by_name(club, [x[1] for x in people], numbers=[x[0] for x in people], by=by)
    teams = {name_key(team.name): team for team in club.teams.all()}
    new, joined = [], []
    for row in rows:
        with _at(row.row):
            venue = venue_named(club, row.venue, by=by)
            if (team := teams.get(name_key(row.name))) is None:
                team = create_team(club, name=row.name, venue=venue, by=by)
                teams[name_key(row.name)] = team
                new.append(team)
            elif venue and team.venue_id is None:
                update_team(team, venue=venue, by=by)
            elif venue and team.venue != venue:
                message = _("%(team)s plays at %(venue)s. Change that on the team's own page.")
                raise InvalidInput(message % {"team": team, "venue": team.venue})
            joined += _sign(team, row.members, named, None, by)
    return TypedTeams(new, len(joined), [*named.warnings, *_in_two_squads(joined)])


@transaction.atomic
def add_typed_players(
    team: Team, lines: Sequence[str], *, on: datetime.date | None = None, by: Actor
) -> TypedTeams:
    members = [read_member(line) for line in lines]
    if sum(bool(each.text) for each in members) > LARGEST_SQUAD:
        raise InvalidInput(_("Give at most %(n)s.") % {"n": LARGEST_SQUAD})
    named = add_by_name(team.club, [each.text for each in members], by=by)
    joined = _sign(team, members, named, on, by)
    return TypedTeams([], len(joined), [*named.warnings, *_in_two_squads(joined)])


@transaction.atomic
def rename_and_move(team: Team, *, name: str, venue: str, by: Actor) -> None:
    with inside("venue"):
        found = venue_named(team.club, venue, by=by)
    update_team(team, name=name, venue=found, by=by)


def venue_named(club: Club, name: str, *, by: Actor) -> Venue | None:
    """With or without "The". A name that the club doesn't have is a new venue."""
    if not (key := name_key(one_line(name))):
        return None
    venues = {name_key(venue.name): venue for venue in club.venues.all()}
    spellings = (key, f"the {key}", key.removeprefix("the "))
    if known := next((venues[each] for each in spellings if each in venues), None):
        return known
    try:
        return create_venue(club, name=name, by=by)
    except InvalidInput as invalid:
        raise InvalidInput(invalid.problems[0].message) from None


def _sign(
    team: Team,
    members: Sequence[TypedMember],
    named: TypedPlayers,
    on: datetime.date | None,
    by: Actor,
) -> list[SquadMember]:
    found = [(player, each) for each in members for player in named.by_text.get(each.text, ())]
    spells = add_to_squad(team, [player.pk for player, _member in found], on=on, by=by)
    for player, member in found:
        if member.is_captain:
            set_captain(team, player, by=by)
    return spells


def _in_two_squads(joined: Sequence[SquadMember]) -> list[str]:
    spells = SquadMember.objects.filter(player__in=[x.player_id for x in joined], left_on=None)
    teams: dict[str, list[str]] = {}
    for player, team in spells.values_list("player__name", "team__name"):
        teams.setdefault(player, []).append(team)
    message = _("%(player)s is in more than one squad: %(teams)s. For a namesake, add a number.")
    return [
        message % {"player": player, "teams": ", ".join(names)}
        for player, names in teams.items()
        if len(names) > 1
    ]


@contextmanager
def _at(row: int) -> Iterator[None]:
    try:
        yield
    except InvalidInput as invalid:
        raise InvalidInput(at_row(row, invalid.problems[0].message)) from None
    except Conflict as conflict:
        raise InvalidInput(at_row(row, str(conflict))) from None
