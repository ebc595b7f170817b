from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.formats import date_format

from league.models import Fixture
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.sessions.planning import today_at
from league.services.fixtures.cards import award_walkover
from league.services.fixtures.dates import move_fixture, postpone_fixture
from league.services.fixtures.deductions import deduct_points
from league.services.team_entries import add_teams
from league.services.withdrawals import fold
from tests.league.web.tournaments.reading import visit
from tests.support.api import Api
from tests.support.cards import AWAY, HOME, captain, game, send, small_card, squads_at, team_at
from tests.support.factories import draw, new_tournament
from tests.support.leagues import (
    SMALL_CARD,
    division_of,
    fixtures_of,
    new_league,
    new_teams,
    teams_of,
)


def league_since(club, weeks, *sizes, **how):
    first_date = today_at(club) - timedelta(weeks=weeks)
    return new_league(club, *sizes, fields={"first_date": first_date}, **how)


def matches_of(league):
    return [fresh_match(each.pk) for each in fixtures_of(league)]


def let_the_older_team_win(fixture):
    home, away = teams_of(fixture)
    send(fresh_match(fixture.pk), score=(2, 1) if home.pk < away.pk else (0, 3))


def test_only_the_top_division_has_no_promotion_and_only_the_bottom_no_relegation(club, client):
    league = new_league(club, 3, 3, 3, cycles=1)
    before = client.get(league.get_absolute_url()).context["tables"]
    for fixture in fixtures_of(league):
        let_the_older_team_win(fixture)

    tables = client.get(league.get_absolute_url()).context["tables"]

    def moves(tables):
        return [[each.goes_up - each.goes_down for each in table.lines] for table in tables]

    assert moves(before) == [[0, 0, 0]] * 3
    assert moves(tables) == [[0, 0, -1], [1, 0, -1], [1, 0, 0]]


def test_a_table_shows_form_by_date_and_what_was_deducted(club, client):
    league = league_since(club, 4, 2, cycles=4)
    first, second, third, _fourth = matches_of(league)
    team = team_at(first, HOME)
    move_fixture(first, date=today_at(club), by=SYSTEM)
    send(first, score=(2, 1))
    send(second, score=(1, 1))
    award_walkover(
        third, [AWAY if team_at(third, AWAY) == team else HOME], version=third.version, by=SYSTEM
    )
    deduct_points(team.entries.get(), points=Decimal(7), reason="Late", by=SYSTEM)

    page = client.get(league.get_absolute_url())

    (line,) = (each for each in page.context["tables"][0].lines if each.team == team.pk)
    assert line.form == ["drawn", "lost", "won"]
    assert "Deducted 7" in page.text
    assert "Late" not in page.text


def test_a_forfeit_that_is_given_ahead_is_not_yet_form(club, client):
    league = league_since(club, 1, 2, cycles=4)
    first = matches_of(league)[0]
    staying, leaving = team_at(first, HOME), team_at(first, AWAY)
    send(first, score=(0, 3))

    fold(leaving.entries.get(), voids=False, by=SYSTEM)

    lines = client.get(league.get_absolute_url()).context["tables"][0].lines
    assert [each.form for each in lines if each.team == staying.pk] == [["lost", "won"]]


def test_a_new_league_leads_to_the_captains_links_until_it_has_a_result(club, organiser):
    league = league_since(club, 0, 2, 2)

    before = visit(organiser, "league", league.pk)
    send(matches_of(league)[0], score=(2, 1))
    after = visit(organiser, "league", league.pk)

    assert before.follow("See the links").url.endswith("/teams/links/")
    assert "Send each captain" not in after.text
    assert ["A dashed line" in page.text for page in (before, after)] == [False, True]


def test_a_week_names_its_free_team_and_goes_by_its_usual_night(club, client):
    league = new_league(club, 7)
    week = matches_of(league)[:3]
    (free,) = set(club.teams.all()) - {team_at(x, at) for x in week for at in (HOME, AWAY)}
    move_fixture(week[0], date=league.first_date - timedelta(days=2), by=SYSTEM)

    page = client.get(f"/leagues/{league.pk}/fixtures/")

    assert f"Free week: {free}" in page.text
    assert page.context["week"].night == league.first_date


def test_a_teams_fixtures_are_counted_when_it_leaves_and_comes_back(club, organiser):
    new_league(club, 4)
    team = club.teams.first()
    entry = visit(organiser, "team", team.pk).follow("Deduct points, or withdraw")
    assert "fixed table" not in entry.text
    assert "Rounds" in entry.text

    question = entry.press("Withdraw, keeping results")
    assert "Team 1 forfeits 6 fixtures." in question.text
    question.press("Withdraw")

    page = visit(organiser, "team", team.pk)
    assert "Withdrawn" in page.text
    entry = page.follow("Bring back")
    assert "They get their place again in 6 fixtures." in entry.text
    assert "6 fixtures of Team 1 are open again." in entry.press("Bring back").text


@pytest.mark.parametrize("path", ["", "fixtures/", "averages/", "late-cards/", "print/fixtures/"])
def test_a_page_makes_the_same_queries_at_any_size(club, client, organiser, path):
    client.force_login(organiser)

    def queries(teams):
        league = league_since(club, 9, teams, squad=2, card=SMALL_CARD)
        for match in [fresh_match(each.pk) for each in fixtures_of(league)[: teams // 2]]:
            send(match, games=small_card(match))
        cache.clear()
        with CaptureQueriesContext(connection) as made:
            assert client.get(f"/leagues/{league.pk}/{path}").status_code == 200
        return len(made)

    assert queries(2) == queries(6)


def test_the_latest_week_is_shown_and_offered_as_text(club, client):
    league = new_league(club, 4, fields={"first_date": today_at(club).replace(2020, 9, 3)})
    *_first_week, played, put_off = matches_of(league)[:4]
    send(played, score=(6, 3))
    postpone_fixture(put_off, by=SYSTEM)
    (one, two), (three, four) = ([team_at(x, at) for at in (0, 1)] for x in (played, put_off))

    shown = client.get(f"/leagues/{league.pk}/fixtures/").context

    assert shown["text"].splitlines()[:9] == [
        "Winter League",
        "Thu 10 Sep 2020",
        "",
        "Division 1",
        f"{one} 6–3 {two}",
        f"{three} v {four} (Postponed)",
        "",
        "Division 1: the table",
        f"1. {one}: played 1, points 1",
    ]
    assert (shown["earlier"].key, len(shown["weeks"])) == ("2020-08-31", 6)


def test_a_card_that_is_not_agreed_shows_no_score(club, client):
    league = league_since(club, 0, 2)
    match = matches_of(league)[0]

    send(match, score=(6, 3), by=captain(match, HOME))

    text = client.get(f"/leagues/{league.pk}/fixtures/").context["text"]
    assert text.endswith(f"{team_at(match, HOME)} v {team_at(match, AWAY)} (Not agreed yet)")


def test_averages_leave_out_forfeits_and_follow_a_correction(club, client):
    league = new_league(club, 2, squad=2, card=SMALL_CARD)
    match = matches_of(league)[0]
    (ann, bob), (cy, di) = squads_at(match)

    def records():
        found = Api().get(f"leagues/{league.pk}/averages/")["results"]
        return {x["player"]: (x["rank"], x["played"], x["wins"], x["percent"]) for x in found}

    def card(doubles):
        forfeit = game([bob], [], HOME, forfeit=True)
        return [game([ann], [cy], HOME), forfeit, game([ann, bob], [cy, di], doubles)]

    send(match, games=card(AWAY))
    assert records() == {
        di: (1, 1, 1, 100),
        ann: (2, 2, 1, 50),
        cy: (2, 2, 1, 50),
        bob: (4, 1, 0, 0),
    }

    send(match, games=card(HOME), reason="Misread")
    assert records()[ann] == (1, 2, 2, 100)
    singles = client.get(f"/leagues/{league.pk}/averages/?part=Singles").context["page"]
    assert [(each.player, each.played) for each in singles] == [(ann, 1), (cy, 1)]


def test_the_secretary_sees_which_cards_are_out_and_whom_to_ask(club, client, scorer):
    league = league_since(club, 2, 4, squad=1)
    done, disputed, sent, late, _tonight, put_off = matches_of(league)[:6]
    send(done, score=(2, 1))
    send(disputed, score=(2, 1), by=captain(disputed, HOME))
    send(disputed, score=(1, 2), by=captain(disputed, AWAY))
    send(sent, score=(2, 1), by=captain(sent, HOME))
    postpone_fixture(put_off, by=SYSTEM)
    client.force_login(scorer)

    sections = client.get(f"/leagues/{league.pk}/late-cards/").context["sections"]

    assert {
        heading: [(card.line.id, card.days_late, len(whom)) for card, whom in cards]
        for heading, *_button, cards in sections
    } == {
        "Disputed": [(disputed.pk, 14, 2)],
        "No card yet": [(late.pk, 7, 2)],
        "Not agreed yet": [(sent.pk, 7, 1)],
        "Postponed": [(put_off.pk, 0, 2)],
    }


def test_the_printed_cards_have_a_teams_fixtures_and_the_leagues_games(club, client):
    league = new_league(club, 4, card=SMALL_CARD)

    own = client.get(f"/leagues/{league.pk}/print/fixtures/?team={club.teams.first().pk}").text
    blank = client.get(f"/leagues/{league.pk}/print/card/").text

    assert own.count("score-box") == own.count("Team 1 v") + own.count("v Team 1") == 6
    assert all(name in blank for name in ("Singles 1", "Singles 2", "Doubles 1"))


def test_a_club_without_teams_has_one_quiet_way_in(club, client, organiser):
    client.force_login(organiser)

    home = client.get(club.get_absolute_url()).text

    assert "/leagues/" not in home
    assert "/teams/" not in home
    assert f"/clubs/{club.slug}/leagues/" in client.get(f"/clubs/{club.slug}/settings/").text


@pytest.mark.parametrize("path", ["/", "/clubs/{}/"])
def test_a_home_page_lists_the_league_in_place_of_its_divisions(club, client, path):
    league, draft = new_league(club, 2), new_league(club, 2, publish=False)

    home = client.get(path.format(club.slug)).text

    assert f'"{league.get_absolute_url()}"' in home
    assert draft.get_absolute_url() not in home
    assert division_of(league).get_absolute_url() not in home


def test_a_division_for_members_is_left_out_for_a_visitor(club, client):
    league = new_league(club, 2, 2, squad=2, card=SMALL_CARD)
    for match in matches_of(league)[:2]:
        send(match, games=small_card(match))
    club.tournaments.filter(division__level=2).update(visibility="members")

    for path in ("", "fixtures/", "averages/", "print/fixtures/"):
        page = client.get(f"/leagues/{league.pk}/{path}").text
        assert "Team 1" in page
        assert "Team 3" not in page


def test_a_divisions_round_gives_dates_and_says_what_is_postponed(club):
    league = new_league(club)
    off, on = fixtures_of(league)[:2]
    postpone_fixture(fresh_match(off.pk), by=SYSTEM)

    cards = visit(None, "tournament", division_of(league).pk).texts(cls="table-card")

    day = date_format(on.date, "WEEKDAY_DAY")
    said = {("Postponed" in each, "Ready" in each, day in each) for each in cards}
    assert said == {(True, False, False), (False, True, True)}


@pytest.mark.parametrize("at_venues", [True, False])
def test_only_a_division_in_one_hall_is_offered_a_clock_and_seating(club, organiser, at_venues):
    division = division_of(new_league(club))
    if not at_venues:
        Fixture.objects.update(venue=None)

    hall = visit(organiser, "hall", division.pk).text

    assert "The desk" in hall
    for offer in ("The clock of round", "Where do I sit?", "Seating list", "The big screen"):
        assert (offer in hall) != at_venues
    for name in ("hall", "tournament"):
        assert ("Where do I sit?" in visit(None, name, division.pk).text) != at_venues


def test_a_cup_of_teams_with_venues_may_still_be_played_in_one_hall(club, organiser):
    cup = new_tournament(club, "single_elimination")
    teams = new_teams(club, 4)
    add_teams(cup, [each.pk for each in teams], by=SYSTEM)
    draw(cup)

    assert Fixture.objects.exclude(venue=None).exists()
    assert "The big screen" in visit(organiser, "hall", cup.pk).text
