"""Short ways to a team league."""

from datetime import date

from league.models import Fixture, SquadMember, Team, Venue
from league.queries.access import SYSTEM
from league.queries.teams.squads import spells_on
from league.services.leagues.checks import DivisionPlan
from league.services.leagues.drafting import publish_league
from league.services.leagues.leagues import create_league
from tests.support.factories import new_players

FIRST_NIGHT = date(2026, 9, 3)  # a Thursday
SMALL_CARD = [
    {"name": "Singles", "players": 1, "count": 2},
    {"name": "Doubles", "players": 2, "count": 1},
]


def new_teams(club, count, *, squad=0, per_pub=1):
    """Named Team 1, Team 2 and so on, at Pub 1 and on. A squad's first player is its captain."""
    teams = []
    for index in range(count):
        if index % per_pub == 0:
            pub = Venue.objects.create(club=club, name=f"Pub {club.venues.count() + 1}")
        team = Team.objects.create(club=club, name=f"Team {club.teams.count() + 1}", venue=pub)
        for place, player in enumerate(new_players(club, squad) if squad else ()):
            SquadMember.objects.create(team=team, player=player, is_captain=place == 0)
        teams.append(team)
    return teams


def new_league(club, *sizes, squad=0, per_pub=1, publish=True, fields=(), **settings):
    """A division of each size, or one of four. `fields` go to `create_league`."""
    teams = iter(new_teams(club, sum(sizes or [4]), squad=squad, per_pub=per_pub))
    divisions = [
        DivisionPlan(f"Division {level}", [next(teams).pk for _ in range(size)])
        for level, size in enumerate(sizes or [4], start=1)
    ]
    fields = {"name": "Winter League", "game": "points", "first_date": FIRST_NIGHT, **dict(fields)}
    league = create_league(club, by=SYSTEM, settings=settings, divisions=divisions, **fields)
    if publish:
        publish_league(league, by=SYSTEM)
    return league


def division_of(league, level=1):
    """Its tournament."""
    return league.divisions.get(level=level).tournament


def fixtures_of(league):
    """In order of date."""
    return list(Fixture.objects.filter(match__tournament__division__league=league))


def teams_of(fixture):
    """Home, then away."""
    return [side.seats.get().entry.club_team for side in fixture.match.sides.all()]


def squad_on(team, day):
    return [spell.player for spell in spells_on(day).filter(team=team)]
