"""What holds for all of a club's pages."""

from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.models import Role
from league.queries.access import SYSTEM
from league.services.invitations import invite
from league.services.players import update_player
from league.services.sessions.planning import create_session
from league.web.clubs import players
from tests.support.factories import draw, member_of, new_players, new_tournament, play_out

CLUB = "/clubs/the-double-six/"


def test_a_members_only_tournament_is_listed_for_members_only(client, club, member):
    new_tournament(club, fields={"name": "Open Cup"})
    new_tournament(club, fields={"name": "Closed Cup", "visibility": "members"})

    for path in ("/", CLUB):
        client.logout()
        assert "Open Cup" in client.get(path).text
        assert "Closed Cup" not in client.get(path).text
        client.force_login(member)
        assert "Closed Cup" in client.get(path).text


def test_a_club_that_has_met_is_led_to_its_next_evening(client, club, organiser):
    client.force_login(organiser)
    leads = '<button class="primary">Start tonight'
    first = client.get(CLUB).text
    create_session(club, date=date(2025, 9, 2), by=SYSTEM)
    later = client.get(CLUB).text

    assert (leads in first, "last time" in first) == (False, False)
    assert (leads in later, "last time" in later, "New tournament" in later) == (True, True, True)


def test_the_next_step_follows_the_club(client, club, organiser):
    client.force_login(organiser)
    assert "Start with your players" in client.get(CLUB).text

    new_players(club, 2)
    assert "Ready to play?" in client.get(CLUB).text

    tournament = new_tournament(club, entries=2, rounds=1)
    assert "Get it started" in client.get(CLUB).text

    draw(tournament)
    new_tournament(club)
    assert "Go to the tables" in client.get(CLUB).text

    play_out(tournament)
    assert "Past tournaments" in client.get(CLUB).text


@pytest.mark.parametrize("page", ["settings/", "log/", "players/import/"])
def test_organisers_pages_are_closed_to_the_rest(client, scorer, outsider, page):
    assert client.get(CLUB + page).url.startswith("/accounts/login/")
    for user in (scorer, outsider):
        client.force_login(user)
        assert client.get(CLUB + page).status_code == 403


@pytest.mark.slow
def test_no_page_makes_more_queries_for_a_larger_club(client, club, owner):
    def grow(entries):
        new_tournament(club, entries=entries)
        play_out(new_tournament(club, entries=2, rounds=1))
        for player in club.players.all()[:3]:
            update_player(player, is_guest=True, by=owner)
            invite(club, Role.MEMBER, player=player, by=SYSTEM)
            member_of(club, Role.MEMBER)

    def queries(path):
        client.get(path)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    client.force_login(owner)
    paths = ["/", *(CLUB + page for page in ("", "players/", "settings/", "log/"))]
    grow(20)
    before = [queries(path) for path in paths]
    grow(200)

    assert [queries(path) for path in paths] == before


def test_a_long_roster_is_paged_and_searched_as_a_whole(client, club, member, monkeypatch):
    monkeypatch.setattr(players, "PER_PAGE", 2)
    new_players(club, 3)
    client.force_login(member)

    assert "?q=p&amp;page=2" in client.get(CLUB + "players/?q=p").text
    for query in ("page=2", "q=p3"):
        assert [p.name for p in client.get(f"{CLUB}players/?{query}").context["page"]] == ["P3"]
