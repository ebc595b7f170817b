from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import Client
from icalendar import Calendar

from league.models import Fixture
from league.queries.access import SYSTEM
from league.queries.dates_of_play import evening_of
from league.queries.matches import fresh_match
from league.queries.sessions.planning import today_at
from league.queries.teams.captains import captain_path
from league.services.fixtures.dates import move_fixture, postpone_fixture
from league.services.online.scheduling import propose_time
from league.services.teams.teams import replace_captain_link, update_team
from tests.support.cards import AWAY, HOME, captain, send, team_at
from tests.support.leagues import SMALL_CARD, fixtures_of, new_league


@pytest.fixture
def fixtures(club):
    """Tonight's and next week's."""
    league = new_league(club, 2, squad=2, card=SMALL_CARD, fields={"first_date": today_at(club)})
    return [fresh_match(each.pk) for each in fixtures_of(league)]


def tasks_of(team):
    tasks = Client().get(captain_path(team)).context["tasks"]
    return [(button, line.id) for _heading, button, _route, line in tasks]


def test_each_captain_is_shown_what_waits_for_them(fixtures):
    tonight = fixtures[0]
    home, away = team_at(tonight, HOME), team_at(tonight, AWAY)
    assert tasks_of(home) == tasks_of(away) == [("Fill in the card", tonight.pk)]

    send(tonight, score=(2, 1), by=captain(tonight, HOME))
    assert (tasks_of(home), tasks_of(away)) == ([], [("Check the card", tonight.pk)])

    send(tonight, score=(1, 2), by=captain(tonight, AWAY))
    assert tasks_of(home) == tasks_of(away) == [("Look at it", tonight.pk)]

    send(tonight, score=(2, 1))
    assert tasks_of(home) == tasks_of(away) == []


def test_an_offered_date_waits_for_the_other_captain(club, fixtures):
    tonight = fixtures[0]
    home, away = team_at(tonight, HOME), team_at(tonight, AWAY)
    postpone_fixture(tonight, by=SYSTEM)
    assert tasks_of(away) == [("Agree a date", tonight.pk)]

    offer = evening_of(club, today_at(club) + timedelta(days=3))
    propose_time(tonight, offer, by=AnonymousUser(), teams={home.pk})

    assert (tasks_of(home), tasks_of(away)) == ([], [("Answer", tonight.pk)])


def test_a_tie_with_no_date_comes_before_the_season(club):
    league = new_league(club, 4, squad=2, fields={"first_date": today_at(club) + timedelta(1)})
    tie = list(fixtures_of(league))[-1]
    Fixture.objects.filter(pk=tie.pk).update(date=None)

    shown = Client().get(captain_path(team_at(fresh_match(tie.pk), HOME))).context

    assert (shown["soon"][0].id, len(shown["soon"]), len(shown["later"])) == (tie.pk, 4, 2)


def test_a_replaced_link_stops_working_also_where_it_was_opened(club, client, fixtures):
    club.tournaments.update(visibility="members")
    team, card = team_at(fixtures[0], HOME), f"/fixtures/{fixtures[0].pk}/"
    old = captain_path(team)
    assert client.get(card).status_code == 404
    assert [client.get(path).status_code for path in (old, card)] == [200, 200]

    replace_captain_link(team, by=SYSTEM)

    assert [client.get(path).status_code for path in (old, card)] == [404, 404]
    assert client.get(captain_path(team)).status_code == 200


def test_a_captains_page_leads_to_the_league_if_they_may_see_it(club, client, fixtures):
    page, link = captain_path(club.teams.first()), f'"{club.leagues.get().get_absolute_url()}"'
    assert link in client.get(page).text

    club.tournaments.update(visibility="members")

    assert link not in client.get(page).text


def test_one_teams_link_does_not_open_another(client, fixtures):
    home, away = (team_at(fixtures[0], side) for side in (HOME, AWAY))

    altered = captain_path(home).replace(f"/{home.pk}-", f"/{away.pk}-")

    assert client.get(altered).status_code == 404
    client.get(captain_path(home))
    assert captain_path(away) not in client.get(away.get_absolute_url()).text


@pytest.mark.parametrize("address", ["", "https://club.example.org"])
def test_a_link_says_when_it_works_only_here(club, client, organiser, settings, fixtures, address):
    settings.PUBLIC_URL, team = address, club.teams.first()
    client.force_login(organiser)

    for path in (f"/teams/{team.pk}/edit/", f"/clubs/{club.slug}/teams/links/"):
        page = client.get(path).text
        assert f"{address}{captain_path(team)}" in page
        assert ("/going-online/" in page) == (not address)


def events_at(path):
    return Calendar.from_ical(Client().get(path).content).walk("VEVENT")


def test_a_teams_calendar_follows_its_fixtures(club, fixtures):
    tonight, next_week = fixtures
    team = team_at(tonight, HOME)
    update_team(team, name="Dog, Duck; END:VEVENT", by=SYSTEM)
    feed, later = f"/teams/{team.pk}/calendar.ics", today_at(club) + timedelta(days=9)
    before = events_at(feed)[1]

    send(tonight, score=(2, 1))
    move_fixture(next_week, date=later, by=SYSTEM)

    played, moved = events_at(feed)
    assert played["summary"] == f"Dog, Duck; END:VEVENT 2–1 {team_at(tonight, AWAY)}"
    assert played["location"] == team.venue.name
    assert (moved["uid"], moved["dtstart"].dt) == (before["uid"], later)
    assert moved["sequence"] > before["sequence"]


def test_a_members_only_calendar_needs_a_key_that_opens_nothing_else(club, client, fixtures):
    club.tournaments.update(visibility="members")
    team = club.teams.first()

    feed = client.get(captain_path(team)).context["feed"]

    assert len(events_at(feed)) == 2
    assert captain_path(team).split("-")[1][:32] not in feed
    for path in (f"/teams/{team.pk}/calendar.ics", f"/teams/{team.pk}/calendar/é.ics"):
        assert Client().get(path).status_code == 404


def test_the_links_have_one_warning_and_each_its_own_button(club, client, organiser, fixtures):
    client.force_login(organiser)

    page = client.get(f"/clubs/{club.slug}/teams/links/", headers={"host": "localhost:8000"}).text

    assert page.count('"notice warning"') == 1
    assert "Allow phones" in page
    assert "/going-online/" in page
    for team in club.teams.all():
        assert f'<input id="link-{team.pk}"' in page
        assert f'data-copy="#link-{team.pk}" data-copied="Copied">Copy</button>' in page
