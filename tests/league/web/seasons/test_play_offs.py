import pytest
from pytest_django.asserts import assertContains, assertNotContains

from league.queries.access import SYSTEM
from league.queries.seasons.table import season_table
from league.services.seasons.seasons import add_adjustment
from league.services.sessions.running import start_session
from tests.support.api import Api
from tests.support.factories import new_tournament, play_out
from tests.support.seasons import example_season, ids, named, new_season, new_session

NAMES = "Ada Bram Cleo Dev"


def season_of_pairs(club, format):
    """Its table is in the order of the names. Fixed pairs are Ada & Cleo, and Bram & Dev."""
    season = new_season(club)
    session = new_session(season)
    fields = {"club_session": session, "options": {"partners": True}}
    tournament = new_tournament(club, format, rounds=1, fields=fields)
    start_session(session, ids(club, "Ada Cleo Bram Dev"), by=SYSTEM)
    play_out(tournament)
    for name, points in zip(NAMES.split(), (40, 30, 20, 10), strict=True):
        add_adjustment(season, named(club, name), points=points, reason="Bonus", by=SYSTEM)
    assert [line.name for line in season_table(season).lines] == NAMES.split()
    return season


def pairs_of(club):
    return [str(entry) for entry in club.tournaments.get(club_session=None).entries.all()]


@pytest.mark.parametrize(
    ("format", "partners", "pairs"),
    [
        ("rotating_partners", "", ["Ada & Dev", "Bram & Cleo"]),
        pytest.param(
            "rotating_partners", "in_order", ["Ada & Bram", "Cleo & Dev"], marks=pytest.mark.slow
        ),
        pytest.param("social", "", ["Ada & Cleo", "Bram & Dev"], marks=pytest.mark.slow),
        pytest.param(
            "social", "first_with_last", ["Ada & Dev", "Bram & Cleo"], marks=pytest.mark.slow
        ),
    ],
)
def test_a_play_off_of_pairs_offers_a_choice_of_partners(visit, club, format, partners, pairs):
    season = season_of_pairs(club, format)
    page = visit("season-play-off", season.pk)
    assertContains(page, 'name="partners"', count=3 if format == "social" else 2)

    shown = {field.name: field.value() for field in page.context["form"]}
    chosen = {"players": ids(club, NAMES), "partners": partners or shown["partners"]}
    visit("season-play-off", season.pk, **shown | chosen | {"format": "single_elimination"})

    assert pairs_of(club) == pairs


@pytest.mark.slow
def test_the_api_pairs_first_with_last_after_rotating_partners(club, organiser):
    season = season_of_pairs(club, "rotating_partners")
    Api(organiser).post(f"seasons/{season.pk}/play-off/", {"top": 4})
    assert pairs_of(club) == ["Ada & Dev", "Bram & Cleo"]


@pytest.mark.slow
def test_a_play_off_of_single_players_does_not_ask_about_partners(visit, club):
    assertNotContains(visit("season-play-off", example_season(club).pk), 'name="partners"')


@pytest.mark.slow
def test_an_odd_number_for_pairs_is_not_told_that_it_is_too_few(visit, club):
    season = season_of_pairs(club, "rotating_partners")
    five = ids(club, f"{NAMES} Eve")
    add_adjustment(season, named(club, "Eve"), points=1, reason="Bonus", by=SYSTEM)

    form = {"name": "Final", "format": "single_elimination", "partners": "in_order"}
    refused = visit("season-play-off", season.pk, players=five, **form)

    assertContains(refused, "make entries of 2 each. Choose more or fewer.")
