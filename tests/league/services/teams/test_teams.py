import pytest

from league.errors import Conflict, InvalidInput
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.services.players import PlayerDetails, add_players
from league.services.teams import create_team, create_venue
from league.services.teams.teams import delete_team, update_team
from league.services.teams.typed_teams import add_typed_teams
from league.services.teams.venues import delete_venue
from tests.support.api import Api
from tests.support.cards import send
from tests.support.factories import new_players, table_of
from tests.support.leagues import division_of, fixtures_of, new_league, teams_of


def typed(club, text):
    return add_typed_teams(club, text, by=SYSTEM)


def teams_in(club):
    """A captain has a star."""
    return {
        (team.name, str(team.venue or "")): [f"{x}{'*' * x.is_captain}" for x in team.squad.all()]
        for team in club.teams.all()
    }


@pytest.mark.parametrize(
    "text",
    [
        "Crown A, The Crown, Ann Price (c), Tom Hale\n\nCrown B, crown, Di Vos",
        "Crown A;The Crown;*Ann Price;Tom Hale;\nCrown B;Crown;Di Vos",
        "Team\tPub\nCrown A\tThe Crown\tAnn Price (C)\n\t\tTom Hale\nCrown B\tCrown\tDi Vos",
        "Crown A,The Crown,Ann Price*\nCrown B,The Crown,Di Vos\ncrown a,,Tom Hale",
    ],
)
def test_teams_with_their_pubs_and_squads_are_typed_at_once(club, text):
    typed(club, text)
    again = typed(club, text)

    assert teams_in(club) == {
        ("Crown A", "The Crown"): ["Ann Price*", "Tom Hale"],
        ("Crown B", "The Crown"): ["Di Vos"],
    }
    assert (again.new, again.joined, club.players.count()) == ([], 0, 3)


def test_a_list_of_names_alone_is_a_list_of_teams(club):
    typed(club, 'Crown\n"Dog, Duck and Gun"\n')

    assert teams_in(club) == {("Crown", ""): [], ("Dog, Duck and Gun", ""): []}


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Swan, Swan, Bo Lee, Cy Tan & Di Vos", "Row 2: .* looks like more than one person"),
        ("Crown, Swan", "Row 2: Crown plays at Crown"),
        ("x" * 121, "Row 2: .*at most 120 characters"),
        ("Swan, Swan, A. Price", "Is A. Price the same person as Ann Price"),
        ("\n".join(f"Team {number}" for number in range(100)), "at most 100 teams"),
    ],
)
def test_a_doubt_names_its_place_and_nothing_is_added(club, row, problem):
    add_players(club, [PlayerDetails("Ann Price")], by=SYSTEM)

    with pytest.raises(InvalidInput, match=problem):
        typed(club, f"Crown, Crown, Tom Hale, Ed Roe\n{row}")

    assert (club.teams.count(), club.venues.count(), club.players.count()) == (0, 0, 1)


def test_one_name_in_two_squads_is_pointed_out(club):
    (warning,) = typed(club, "Crown,,John Smith\nSwan,,John Smith").warnings

    assert "John Smith is in more than one squad: Crown, Swan" in warning


def test_a_new_name_shows_in_a_running_league_and_not_in_a_finished_one(club):
    league = new_league(club, 2)
    team, division = club.teams.first(), division_of(league)
    table_of(division)  # cached

    update_team(team, name="Swan", by=SYSTEM)
    for fixture in fixtures_of(league):
        send(fresh_match(fixture.pk), score=(2, 1))
    update_team(team, name="Crown", by=SYSTEM)

    assert {name for _rank, name, _points in table_of(division)} == {"Swan", "Team 2"}


def test_a_team_that_moves_takes_along_the_home_fixtures_still_to_play(club):
    league = new_league(club, 3)
    team, swan = club.teams.first(), create_venue(club, name="Swan", by=SYSTEM)

    def at_home():
        return [each for each in fixtures_of(league) if teams_of(each)[0] == team]

    send(fresh_match(at_home()[0].pk), score=(2, 1))
    update_team(team, venue=swan, by=SYSTEM)

    assert [each.venue.name for each in at_home()] == ["Pub 1", "Swan"]
    assert swan.fixtures.count() == 1


def test_a_team_or_a_venue_in_use_is_not_deleted(club):
    new_league(club, 2)
    team = club.teams.first()

    with pytest.raises(Conflict, match="is entered in Winter League"):
        delete_team(team, by=SYSTEM)
    with pytest.raises(Conflict, match="Team 1 plays at Pub 1"):
        delete_venue(team.venue, by=SYSTEM)


def test_two_teams_do_not_share_a_name(club):
    create_team(club, name="King's Head", by=SYSTEM)

    with pytest.raises(InvalidInput, match="already a team called"):
        create_team(club, name="king’s  head", by=SYSTEM)


def test_the_api_makes_and_changes_a_team_and_hides_its_squad_from_visitors(club, organiser):
    new_league(club, 2, squad=1)
    api, (ann, bob, cy) = Api(organiser), [each.pk for each in new_players(club, 3)]
    pub = api.post(f"clubs/{club.slug}/venues/", {"name": "Swan"})
    body = {"name": "Swan A", "players": [ann], "captains": [bob], "venue": pub["id"]}

    team = api.post(f"clubs/{club.slug}/teams/", body)
    changed = api.patch(f"teams/{team['id']}/", {"players": [ann, cy], "captains": [cy]})

    assert pub["capacity"] == 1
    assert (team["players"], team["captains"], team["venue"]) == ([ann, bob], [bob], pub["id"])
    assert (changed["players"], changed["captains"]) == ([ann, cy], [cy])
    shown = Api().get(f"clubs/{club.slug}/teams/")["results"]
    assert [(each["name"], each["players"]) for each in shown] == [("Team 1", []), ("Team 2", [])]


@pytest.mark.parametrize("field", ["players", "captains"])
def test_the_api_refuses_another_clubs_player(club, organiser, outsider, field):
    (theirs,) = new_players(outsider.memberships.get().club, 1)

    body = {"name": "Swan", field: [theirs.pk]}
    refusal = Api(organiser).post(f"clubs/{club.slug}/teams/", body, status=400)

    assert field in str(refusal)
    assert not club.teams.exists()
