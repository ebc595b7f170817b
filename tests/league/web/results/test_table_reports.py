"""Tables that enter their own results, and volunteers with a pass."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from league.models import Player, ScorerPass, WrongCode
from league.queries.access import SYSTEM
from league.queries.progress import draws_next_round
from league.queries.results.reporting import table_codes
from league.queries.results.table_codes import read_code
from league.queries.results.writers import secret_of
from league.services.entry_changes import substitute
from league.services.results.reporting import issue_pass, set_hall_rules
from league.services.results.table_codes import GUESSES_PER_CALLER, GUESSES_PER_SIDE
from tests.support.factories import (
    draw,
    names_at,
    new_players,
    new_tournament,
    ready_matches,
    report,
)
from tests.support.sheets import Sheet, code_at, first_match, sheet_of, slip_of, state_of, words

MEMBERS_ONLY = {"visibility": "members"}


@pytest.fixture
def match(club):
    return first_match(club, entries=4)


def counts(match, reporting):
    set_hall_rules(match.tournament, {"reporting": reporting}, by=SYSTEM)


def misspelt(code):
    return f"/t/{'2' if code.letters[0] == '3' else '3'}{code.letters[1:]}/"


def test_by_default_a_report_counts_when_the_other_side_agrees(match, scorer):
    first = slip_of(match, 0).hand(0, 60).hand(9, 60)

    assert "It counts when another side agrees" in first.words
    first.send("accept", revision=2)
    assert state_of(match)[0] == "reported"
    slip_of(match, 1).send("accept", revision=2)
    assert state_of(match) == ("finished", [9, 120])
    assert "The result is in" in first.look().words
    assert f"Agreed by {names_at(match)[1]}" in sheet_of(match, scorer).words


def test_the_same_totals_from_the_other_side_are_agreement(match):
    slip_of(match, 0).hand(0, 60).hand(9, 60)
    slip_of(match, 1).totals(9, 120)

    assert state_of(match) == ("finished", [9, 120])


def test_a_report_can_count_at_once(match):
    counts(match, "at_once")
    slip_of(match, 0).totals(100, 58)

    assert state_of(match) == ("finished", [100, 58])


def test_or_wait_for_the_desk_even_when_both_agree(match, scorer):
    counts(match, "confirmed")
    slip_of(match, 0).totals(100, 58)
    slip_of(match, 1).send("accept", revision=1)

    assert state_of(match)[0] == "reported"
    sheet_of(match, scorer).send("confirm")
    assert state_of(match)[0] == "finished"


def test_reports_that_differ_go_to_the_desk_side_by_side(match, organiser):
    slip_of(match, 0).totals(58, 100)
    slip_of(match, 1).totals(100, 58)
    desk = Sheet(reverse("desk", args=[match.tournament_id]), organiser)
    a, b = names_at(match)

    assert f"From {a} {a}58{b}100 This is right From {b} {a}100{b}58" in desk.words
    sheet_of(match, organiser).send("accept", revision=1)
    assert state_of(match) == ("finished", [58, 100])


def test_a_side_can_give_in(match):
    slip_of(match, 0).totals(58, 100)
    slip_of(match, 1).totals(100, 58).send("accept", revision=1)

    assert state_of(match) == ("finished", [58, 100])


def test_two_sides_cannot_outvote_a_third(club):
    match = first_match(club, entries=3, table_size=3)
    slip_of(match, 2).totals(100, 50, 10)
    slip_of(match, 0).totals(10, 50, 100)
    slip_of(match, 1).send("accept", revision=2)

    assert state_of(match)[0] == "reported"


def test_a_member_at_the_table_reports_under_the_same_rules(match, member):
    Player.objects.filter(pk=match.sides.all()[0].player_ids[0]).update(user=member)
    sheet_of(match, member).totals(58, 100)
    slip_of(match, 0).send("accept", revision=1)

    assert state_of(match)[0] == "reported"
    slip_of(match, 1).send("accept", revision=1)
    assert state_of(match)[0] == "finished"


def test_a_table_is_no_referee(match):
    slip = slip_of(match, 0).hand(1, 2).send("penalty", penalty__side=1, penalty__points=50)

    assert "Only this club's scorers" in slip.words
    assert state_of(match) == ("playing", [1, 2])


def test_a_code_is_spent_once_the_result_is_in(match):
    slip = slip_of(match, 0)
    finished = report(match, totals=[100, 58])

    assert "You typed:" in slip.totals(0, 100).words
    assert "already in" in slip.look().totals(0, 100, version=finished.version).words
    assert state_of(match) == ("finished", [100, 58])
    assert slip_of(match, 1).page.status_code == 409


def test_a_code_printed_ahead_waits_for_its_round(club):
    tournament = new_tournament(club, entries=2)
    match = draw(tournament, publish=False).matches.get()

    assert "has not been called to a table yet" in slip_of(match, 0).words


def test_a_code_is_void_when_someone_else_takes_the_seat(club, match):
    old, other = slip_of(match, 0), code_at(match, 1)
    seat = match.sides.all()[0].seats.get()
    substitute(seat.entry, seat.player, new_players(club, 1)[0], by=SYSTEM)

    assert old.look().page.status_code == 404
    assert slip_of(match, 0).page.status_code == 200
    assert code_at(match, 1) == other


def test_a_typed_code_forgives_case_spaces_and_lookalikes(match, client):
    code = code_at(match, 0)
    typed = str(code).lower().replace("-", " ").replace("0", "o").replace("1", "l")

    assert client.post("/t/", {"code": typed}).url == code.path


@pytest.mark.parametrize("typed", ["", "x", "é" * 12, "Z" * 20, "Z" * 21, "0" * 12])
def test_nonsense_is_no_code(db, client, typed):
    assert "errorlist" in client.post("/t/", {"code": typed}).text


def test_a_code_with_a_null_character_is_refused_outright(db, client):
    assert client.post("/t/", {"code": "\0" * 12}).status_code == 400


def test_codes_for_many_matches_take_no_query(match, django_assert_num_queries):
    matches = ready_matches(match.tournament)
    with django_assert_num_queries(0):
        codes = table_codes(matches)

    assert len({code.letters[:8] for code in codes.values()}) == 4
    assert all(read_code(str(code)).side_id == side for side, code in codes.items())


def test_guessing_stops_one_side_and_not_the_hall(match):
    code, seated = code_at(match, 0), slip_of(match, 0)
    answers = [Client().get(misspelt(code)).status_code for _ in range(GUESSES_PER_CALLER + 1)]

    assert answers == [404] * GUESSES_PER_CALLER + [429]
    assert Client().get(code.path).status_code == 429
    assert seated.look().page.status_code == 200
    assert slip_of(match, 1).page.status_code == 200
    assert Client(REMOTE_ADDR="127.0.0.9").get(code.path).status_code == 200
    WrongCode.objects.update(at=timezone.now() - timedelta(minutes=6))
    assert Client().get(code.path).status_code == 200


def test_many_addresses_share_a_limit_too(match):
    side = match.sides.all()[0]
    WrongCode.objects.bulk_create(WrongCode(side=side, caller=n) for n in range(GUESSES_PER_SIDE))

    assert slip_of(match, 0).page.status_code == 429


def test_a_code_shows_nothing_else_of_a_members_only_tournament(club):
    match = first_match(club, entries=4, fields=MEMBERS_ONLY)
    other = ready_matches(match.tournament)[1]
    counts(match, "at_once")
    slip = slip_of(match, 0)
    pages = slip.page.text + slip.totals(100, 58).page.text

    for secret in (match.tournament.name, club.name, "/tournaments/", *names_at(other)):
        assert f">{secret}" not in pages
        assert f" {secret}" not in pages
        assert f'"{secret}' not in pages
    for path in (match.get_absolute_url(), other.get_absolute_url()):
        assert slip.client.get(path).status_code == 404


def test_an_organiser_sets_the_rules_and_a_scorer_cannot(match, organiser, scorer, client):
    path = reverse("reporting", args=[match.tournament_id])
    client.force_login(scorer)

    assert client.post(path, {"reporting": "at_once", "auto_draw": "on"}).status_code == 403
    assert not draws_next_round(match.tournament)
    client.force_login(organiser)
    client.post(path, {"reporting": "at_once", "auto_draw": "on"})
    assert draws_next_round(match.tournament)


def test_a_pass_scores_one_tournament_until_it_is_taken_back(club, organiser, client):
    match, elsewhere = (first_match(club, fields=MEMBERS_ONLY) for _ in range(2))
    client.force_login(organiser)
    made = client.post(reverse("reporting", args=[match.tournament_id]), {"name": "Joke"})
    phone = Client()
    desk = phone.get(Sheet(made.url, client=client).page.context["link"], follow=True)

    assert "0 of 1 in" in words(desk)
    assert phone.get(elsewhere.get_absolute_url()).status_code == 404
    sheet = Sheet(match.get_absolute_url(), client=phone).totals(100, 58)
    assert state_of(match) == ("finished", [100, 58])
    assert "Joke, with a scorer's pass" in sheet.words
    client.post(f"{made.url}revoke/")
    assert sheet.look().page.status_code == 404


def test_a_pass_runs_out(match, client):
    link = reverse("use-pass", args=[secret_of(issue_pass(match.tournament, by=SYSTEM))])
    client.get(link)
    sheet = Sheet(match.get_absolute_url(), client=client)
    ScorerPass.objects.update(expires_at=timezone.now())

    sheet.totals(100, 58)

    assert state_of(match)[0] == "ready"
    assert client.get(link).status_code == 404
