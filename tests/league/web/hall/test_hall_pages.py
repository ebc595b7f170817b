import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.queries.access import SYSTEM
from league.queries.hall.clocks import clock_of
from league.queries.results.reporting import table_codes
from league.services.players import update_player
from league.web.hall.clocks import reading_url
from tests.support.factories import (
    draw,
    let_top_seed_win,
    new_tournament,
    play_out,
    play_round,
    ready_matches,
)
from tests.support.sheets import first_match, sheet_of, slip_of

FOR_ANYONE = ["hall", "screen", "where", "embed", "print-seating", "print-standings"]
MEMBERS_ONLY = {"visibility": "members"}


def visit(client, name, tournament, query="", status=200):
    response = client.get(reverse(name, args=[tournament.pk]) + query)
    assert response.status_code == status, name
    return response.content.decode()


def as_(user):
    client = Client()
    client.force_login(user)
    return client


def choose(client, tournament, player):
    return client.post(reverse("where", args=[tournament.pk]), {"player": player.pk})


@pytest.mark.parametrize("format", ["round_robin", "double_elimination"])
def test_every_page_opens_at_each_moment_and_keeps_names_as_text(club, owner, format):
    tournament = new_tournament(club, format, 3, round_minutes=10)
    update_player(player := club.players.first(), name="<u>Al</u>", by=SYSTEM)
    client = as_(owner)
    choose(client, tournament, player)

    for step in (lambda _: None, draw, play_round, play_out):
        step(tournament)
        for name in [*FOR_ANYONE, "print-slips"]:
            assert "<u>" not in visit(client, name, tournament)

    assert "You came first!" in visit(client, "where", tournament)
    assert "First place" in visit(client, "screen", tournament)
    visit(client, "print-bracket", tournament, status=404 if format == "round_robin" else 200)


@pytest.mark.slow
def test_no_page_makes_more_queries_for_more_players(club, owner):
    client = as_(owner)

    def counts(entries):
        tournament = new_tournament(club, "round_robin", entries, round_minutes=10)
        draw(tournament)
        let_top_seed_win(ready_matches(tournament)[0])
        choose(client, tournament, ready_matches(tournament)[0].sides.all()[0].seats.get().player)
        found = {}
        for name in [*FOR_ANYONE, "print-slips"]:
            with CaptureQueriesContext(connection) as queries:
                visit(client, name, tournament)
            found[name] = len(queries)
        return found

    assert counts(15) == counts(5)


def test_a_members_tournament_is_hidden_and_has_no_preview_or_frame(club, member, client):
    tournament = new_tournament(club, entries=2, fields=MEMBERS_ONLY)
    for name in FOR_ANYONE:
        visit(client, name, tournament, status=404)

    page = visit(as_(member), "hall", tournament)

    assert 'property="og:' not in page
    assert "iframe" not in page
    visit(as_(member), "embed", tournament, status=404)


def test_a_preview_names_the_winner_and_has_an_image(club, client):
    play_out(tournament := new_tournament(club, "round_robin", 2))

    page = visit(client, "tournament", tournament)

    tags = dict(re.findall(r'property="og:([\w:]+)"[^>]* content="([^"]*)"', page))
    assert tags["description"].startswith("P1 won.")
    assert client.get(tags["image"])["Content-Type"] == "image/png"


def test_only_the_embedded_page_may_be_framed_and_it_is_the_same_for_all(club, owner, client):
    tournament = new_tournament(club, entries=2)
    for name in FOR_ANYONE:
        response = client.get(reverse(name, args=[tournament.pk]))
        assert ("X-Frame-Options" in response) == (name != "embed")

    response = as_(owner).get(reverse("embed", args=[tournament.pk]))

    assert response.content.decode() == visit(client, "embed", tournament)
    assert not response.cookies
    assert "frame-ancestors 'none'" not in response.get("Content-Security-Policy", "")
    assert '<html lang="nl">' in visit(client, "embed", tournament, "?lang=nl")


def test_the_names_to_choose_from_mark_the_surname_that_they_are_sorted_by(club, client):
    tournament = new_tournament(club, entries=3)
    names = ["María José Puche Ibáñez", "Ángel Puche Ibáñez", "Zoë de Graaf"]
    for player, name in zip(club.players.all(), names, strict=True):
        update_player(player, name=name, by=SYSTEM)

    assert re.findall(r"<span>(.*?)</span></button>", visit(client, "where", tournament)) == [
        "Zoë de <b>Graaf</b>",
        "Ángel <b>Puche Ibáñez</b>",
        "María José <b>Puche Ibáñez</b>",
    ]


def test_a_phone_remembers_its_player_for_the_club_until_it_is_changed(club, client):
    tournament = new_tournament(club, entries=2)
    first, second = club.players.all()
    draw(tournament)
    assert "Find your name" in visit(client, "where", tournament)

    choose(client, tournament, first)
    assert "<h1>P1</h1>" in visit(client, "where", tournament)
    assert "Find your name" in visit(client, "where", tournament, "?change")
    choose(client, tournament, second)
    assert "<h1>P2</h1>" in visit(client, "where", tournament)

    without_them = new_tournament(club, entries=2)
    assert "Find your name" in visit(client, "where", without_them)
    assert choose(client, without_them, first).status_code == 404


@pytest.mark.parametrize(
    ("game", "options", "asked", "not_asked"),
    [
        ("domino", {}, ["Pips left", '<th scope="row">20</th>'], "Who won?"),
        ("domino", {"scoring": "hands"}, ['class="opens">Won by</th>'], "Pips left"),
        ("fives-and-threes", {}, ["Who won?"], "Total"),
        ("points", {}, ["Points"], "Counters"),
        ("points", {"counters": ["Mars"]}, ['<th scope="row">Mars</th>'], "Counters"),
    ],
)
def test_a_slip_asks_what_its_table_writes_down(club, scorer, game, options, asked, not_asked):
    tournament = new_tournament(club, entries=2, game=game, fields={"options": options})
    draw(tournament)

    page = visit(as_(scorer), "print-slips", tournament)

    assert all(text in page for text in asked)
    assert not_asked not in page


def test_a_matchs_page_leads_to_the_sheet_whose_code_the_phone_holds(club):
    mine = first_match(club, entries=4)
    other = ready_matches(mine.tournament)[1]
    slip = slip_of(mine, 1)

    assert slip.client.get(mine.get_absolute_url()).url == slip.path
    assert slip.client.get(other.get_absolute_url()).status_code == 200
    assert sheet_of(mine).page.status_code == 200


def test_slips_have_the_games_columns_and_codes_for_scorers_alone(club, scorer, member, client):
    tournament = new_tournament(club, entries=2, game="domino")
    draw(tournament)
    codes = [str(code) for code in table_codes(ready_matches(tournament)).values()]

    page = visit(as_(scorer), "print-slips", tournament)

    assert all(text in page for text in ["Pips left", "Went out first", *codes])
    assert page.count('class="qr"') == len(codes) == 2
    visit(as_(member), "print-slips", tournament, status=403)
    visit(client, "print-slips", tournament, status=302)


def test_a_draft_is_not_printed(club, organiser):
    draw(tournament := new_tournament(club, entries=2), publish=False)

    for name in ("print-slips", "print-seating"):
        # As a word, since a CSRF token may hold these letters.
        assert not re.search(r"\bP1\b", visit(as_(organiser), name, tournament, "?round=all"))
        visit(as_(organiser), name, tournament, "?round=1", status=404)


def test_one_button_draws_the_evening_and_shows_all_its_slips(club, organiser):
    tournament = new_tournament(club, "round_robin", 4)
    client = as_(organiser)
    action = reverse("draw-ahead", args=[tournament.pk])
    assert action in visit(client, "hall", tournament)

    page = client.post(action, follow=True).content.decode()

    assert page.count('class="slip"') == 6
    assert visit(client, "print-slips", tournament).count('class="slip"') == 2
    assert "Round 3" in visit(client, "print-seating", tournament, "?round=all")
    assert action not in visit(client, "hall", tournament)


def test_the_clocks_buttons_explain_a_mistake_and_return_within_the_site(club, scorer, member):
    round_ = draw(tournament := new_tournament(club, entries=2))
    url, client = reverse("clock", args=[round_.pk]), as_(scorer)
    assert as_(member).post(url, {"action": "start", "minutes": 5}).status_code == 403
    mistake = client.post(url, {"action": "start", "minutes": "soon"}, follow=True)
    assert "Enter a whole number" in mistake.content.decode()

    response = client.post(url, {"action": "start", "minutes": 5, "next": "//example.org/"})

    assert response.url == reverse("hall", args=[tournament.pk])
    assert (clock_of(round_).state, clock_of(round_).minutes) == ("running", 5)


def test_whoever_was_shown_a_clock_can_read_it_again_but_no_other(club, client):
    round_ = draw(new_tournament(club, entries=2, round_minutes=5, fields=MEMBERS_ONLY))

    assert client.get(reading_url(round_)).json() == {"state": "unstarted", "left": 300}
    assert client.get(reverse("clock-reading", args=[round_.pk])).status_code == 404
