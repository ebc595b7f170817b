"""What holds for all of a tournament's pages: who may use them, and what they cost."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.queries.access import SYSTEM
from league.services.players import update_player
from league.web.tournaments import entries, overview, standings, urls
from tests.league.web.tournaments.reading import client_of, visit
from tests.support.factories import draw, new_tournament, play_round, ready_matches, report

PUBLIC = {
    *("tournament", "round", "standings", "entries"),
    *("bracket", "cross-table", "teams", "working"),
}


def addresses(tournament):
    """Every route but the one for a new tournament, by name."""
    pk, entry = tournament.pk, tournament.entries.first().pk
    last = tournament.rounds.count()
    found = {
        "working": reverse("working", args=[pk, 1, entry]),
        "deduction-remove": reverse("deduction-remove", args=[entry, 1]),
    }
    for routes, args in (
        (urls.of_a_tournament, [pk]),
        (urls.of_a_round, [pk, last]),
        (urls.of_a_stage, [pk, 1]),
        (urls.of_an_entry, [entry]),
    ):
        names = {getattr(route, "name", None) for route in routes} - {None, *found}
        found |= {name: reverse(name, args=args) for name in names}
    return found


def test_only_organisers_change_anything(club, scorer):
    tournament = new_tournament(club, entries=4)
    draw(tournament)
    client = client_of(scorer)

    for name, url in addresses(tournament).items():
        assert client.post(url).status_code == (405 if name in PUBLIC - {"entries"} else 403), name
        if name not in PUBLIC:
            assert client.get(url).status_code in (403, 405), name
    assert client.get(reverse("tournament-new", args=[club.slug])).status_code == 403


def test_a_members_only_tournament_is_not_found_by_others(club, outsider):
    tournament = new_tournament(club, entries=4, fields={"visibility": "members"})
    draw(tournament)
    client = client_of(outsider)

    for name, url in addresses(tournament).items():
        assert {client.get(url).status_code, client.post(url).status_code} <= {404, 405}, name


def test_the_pages_outlive_the_games_plugin(club, organiser):
    tournament = new_tournament(club, entries=4)
    draw(tournament)
    play_round(tournament)
    tournament.game = "gone"
    tournament.save()

    for name in ("tournament", "standings", "entries", "tournament-settings"):
        assert visit(organiser, name, tournament.pk).status == 200


@pytest.mark.parametrize(
    ("format", "settings"),
    [("round_robin", {"groups": 5, "advance": 4}), ("double_elimination", {})],
)
@pytest.mark.slow
def test_no_page_makes_more_queries_with_200_entries_than_with_20(
    club, organiser, format, settings
):
    client = client_of(organiser)

    def queries(size):
        then = [("single_elimination", {})]
        tournament = new_tournament(club, format, size, then=then, **settings)
        draw(tournament)
        report(ready_matches(tournament)[0], totals=[1, 0])
        if format == "round_robin":
            draw(tournament, ahead=True, publish=False)
        counts = {}
        for name, url in addresses(tournament).items():
            cache.clear()
            with CaptureQueriesContext(connection) as captured:
                if client.get(url).status_code == 200:
                    counts[name] = len(captured)
        return counts

    few, many = queries(20), queries(200)

    assert len(few) >= 11
    assert {name: count for name, count in many.items() if count > few[name]} == {}


@pytest.mark.parametrize(
    ("name", "module", "limit"),
    [
        ("tournament", overview, "TABLES_A_PAGE"),
        ("standings", standings, "LINES_A_PAGE"),
        ("entries", entries, "ENTRIES_A_PAGE"),
    ],
)
def test_a_long_list_is_paged_and_searched_by_name(club, monkeypatch, name, module, limit):
    monkeypatch.setattr(module, limit, 2)
    tournament = new_tournament(club, "manual", 6)
    update_player(club.players.get(name="P6"), name="Zoë", by=SYSTEM)
    draw(tournament)

    first = visit(None, name, tournament.pk)
    assert "Zoë" not in first.text
    assert "Page 2 of" in first.follow("Next").text

    found = visit(None, name, tournament.pk, q="ZOE, p1").text
    assert ("Zoë" in found, "P1" in found, "P3" in found) == (True, True, False)
    assert "Nobody here has that name." in visit(None, name, tournament.pk, q="x").text
