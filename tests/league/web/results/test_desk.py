import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.factories import (
    draw,
    names_at,
    new_tournament,
    play_round,
    ready_matches,
    report,
)
from tests.support.sheets import first_match, slip_of, state_of, words
from tests.support.sweeps import sweep


@pytest.fixture
def desk(client, scorer):
    client.force_login(scorer)

    def visit(match, **slip):
        path = reverse("desk", args=[match.tournament_id])
        return client.post(path, slip, follow=True) if slip else client.get(path)

    return visit


@pytest.mark.parametrize(
    ("typed", "totals"),
    sweep(
        [
            *(
                (each, [100, 58])
                for each in ("100 58", "100-58", "100 - 58", "100+58", " 100, 58 ")
            ),
            ("-5 -10", [-5, -10]),
            ("5--10", [5, -10]),
            ("½-½", [0.5, 0.5]),
            ("2,5 1,5", [2.5, 1.5]),
        ]
    ),
)
def test_a_slip_is_a_table_and_its_scores(club, desk, typed, totals):
    match = first_match(club, "points")

    assert "Round 1, table 1: P1" in words(desk(match, table=1, totals=typed))
    assert state_of(match) == ("finished", totals)


@pytest.mark.parametrize(
    ("slip", "message"),
    sweep(
        [
            ({"table": 9, "totals": "100 58"}, "Nobody is playing at table 9"),
            ({"table": 1, "totals": "58 100"}, "already in, with other totals"),
            ({"table": 2, "totals": "100"}, "one figure for each of 2 sides"),
            ({"table": 2, "totals": "100 x"}, "Enter a number"),
            ({"table": 2, "totals": "10 58"}, "Nobody reached 100"),
        ]
    ),
)
def test_a_wrong_slip_changes_nothing_and_stays_typed(club, desk, slip, message):
    first, second = ready_matches(first_match(club, entries=4).tournament)
    report(first, totals=[100, 58])

    page = desk(first, **slip)

    assert message in words(page)
    assert f'value="{slip["totals"]}"' in page.text
    assert [state_of(first), state_of(second)[0]] == [("finished", [100, 58]), "ready"]


def test_a_slip_of_the_last_round_does_not_land_in_the_next(club, desk):
    match = first_match(club, "points", 4)
    play_round(match.tournament)
    draw(match.tournament)

    assert "already in" in words(desk(match, table=1, totals="1 0", round=1))


def test_what_needs_the_desk_comes_first(club, desk):
    first, _second, third = ready_matches(first_match(club, entries=6).tournament)
    report(first, totals=[100, 58])
    slip_of(third, 0).totals(100, 3)

    shown = words(desk(first))

    assert shown.index("Reported 3") < shown.index("Still out 2") < shown.index("Finished 1")


def test_the_desk_is_for_scorers(club, member, client):
    client.force_login(member)

    assert client.get(reverse("desk", args=[first_match(club).tournament_id])).status_code == 403


@pytest.mark.slow
def test_ten_times_the_tables_take_no_more_queries(club, desk):
    def queries(entries):
        tournament = new_tournament(club, entries=entries)
        draw(tournament)
        matches = ready_matches(tournament)
        for match in matches[: entries // 20]:
            slip_of(match, 0).totals(1, 0)
            slip_of(match, 1).totals(0, 1)
        with CaptureQueriesContext(connection) as made:
            desk(matches[0])
        return len(made)

    assert queries(20) == queries(200)


@pytest.fixture
def two_a_page(club, desk, monkeypatch):
    """The matches of a round with five tables."""
    monkeypatch.setattr("league.web.results.desk.TABLES_A_PAGE", 2)
    draw(tournament := new_tournament(club, entries=10))
    return ready_matches(tournament)


def tables_on(page):
    return re.findall(r'class="table-number"[^>]*>(\d+)', page.text)


def test_a_long_desk_has_pages_and_starts_with_what_needs_the_scorer(client, desk, two_a_page):
    report(two_a_page[0], totals=[2, 1])
    slip_of(two_a_page[4], 0).totals(1, 0)
    path = desk(two_a_page[0]).request["PATH_INFO"]

    pages = [client.get(path, {"page": number}) for number in (1, 2, 3)]

    assert [tables_on(page) for page in pages] == [["5", "2"], ["3", "4"], ["1"]]
    assert all("1 of 5 in" in words(page) for page in pages)
    assert tables_on(client.get(path, {"q": names_at(two_a_page[3])[1]})) == ["4"]


def test_back_to_the_desk_is_back_to_the_page_that_was_open(client, desk, two_a_page):
    path = desk(two_a_page[0]).request["PATH_INFO"]
    sheet = two_a_page[2].get_absolute_url()
    client.get(path, {"page": 2})
    client.get(path, headers={"X-Live": "1"})  # another tab
    report(two_a_page[2], totals=[2, 1])
    back = re.search(r'href="([^"]*)">Back to the desk', client.get(sheet).text)[1]

    assert tables_on(client.get(back, follow=True)) == ["4", "5"]
    client.get(path)
    assert tables_on(client.get(back, follow=True)) == ["1", "2"]


def test_a_slip_is_typed_for_a_table_on_another_page(desk, two_a_page):
    last = two_a_page[-1]
    page = desk(last)
    assert f'data-table="5" data-names="Round 1: {" – ".join(names_at(last))}"' in page.text

    desk(last, table=5, totals="3 1", shown=page.context["shown"])

    assert state_of(last) == ("finished", [3, 1])


def test_a_small_desk_has_no_search_box(club, desk):
    assert 'role="search"' not in desk(first_match(club, "points")).text
