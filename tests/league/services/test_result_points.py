"""Points for a win, a draw and a loss, by every way in."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from league.errors import InvalidInput
from league.files import read_results
from league.queries.access import SYSTEM
from league.queries.standings import standings_of
from league.services.imports import import_results
from tests.support.api import Api
from tests.support.factories import new_tournament, table_of
from tests.support.seasons import in_words, load, new_season

HARD = Path(__file__).parents[4] / "shared" / "samples" / "hard"
THREE_ONE_NIL = {"win": 3, "draw": 1, "loss": 0}
# By halves for a draw, Ada and Bram would be level.
LEAGUE = """round,player 1,score 1,player 2,score 2
1,Ada,1,Bram,1
2,Ada,0,Cleo,0
3,Ada,2,Dev,2
4,Ada,3,Eva,3
4,Bram,1,Cleo,0
5,Bram,0,Dev,0
"""
BYES = """round,table,player,score,note
1,1,Ada,50,
1,1,Bram,45,
1,2,Cleo,,bye
2,1,Bram,3,
2,1,Cleo,0,
2,2,Ada,,bye
3,1,Cleo,50,
3,1,Ada,49,
3,2,Bram,,bye
"""


def sample(name):
    if not (HARD / name).exists():
        pytest.skip("needs the shared samples")
    return (HARD / name).read_text("utf-8")


def imported(club, text, **settings):
    cup = new_tournament(club, "manual", **settings)
    import_results(cup, read_results(text), by=SYSTEM)
    cup.refresh_from_db()
    return cup


def differences(cup):
    return [(line.name, line.row.tiebreaks["score_difference"]) for line in standings_of(cup)]


def test_a_real_leagues_file_gives_its_champion(club):
    cup = imported(club, sample("three-one-nil.csv"), result_points=THREE_ONE_NIL)

    assert table_of(cup) == [(1, "Badgers", 6), (2, "Otters", 5), (3, "Voles", 4), (4, "Herons", 1)]


def test_a_real_file_with_byes_has_no_score_against_anyone_in_them(club):
    cup = imported(club, sample("byes.csv"), bye_points=0, bye_score=0)

    first, *others = differences(cup)
    assert (first, dict(others)) == (("Ilse", 2), {"Joris": -1, "Kaya": -1})


def test_a_bye_that_scores_nothing_has_nothing_scored_against_it(club):
    cup = imported(club, BYES, bye_points=0, bye_score=0)

    assert differences(cup) == [("Ada", 4), ("Bram", -2), ("Cleo", -2)]


def test_the_api_sets_them_on_a_running_stage_and_takes_them_off_again(club, organiser):
    cup, api = imported(club, LEAGUE), Api(organiser)

    def leaders_with(settings):
        stages = [{"format": "manual", "settings": settings}]
        (stage,) = api.patch(f"tournaments/{cup.pk}/", {"stages": stages})["stages"]
        assert stage["settings"]["result_points"] == settings.get("result_points")
        return {name: points for _rank, name, points in table_of(cup)[:2]}

    assert leaders_with({"result_points": THREE_ONE_NIL}) == {"Bram": 5, "Ada": 4}
    assert leaders_with({}) == {"Ada": 2, "Bram": 2}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"result_points": {"win": 3, "draw": 1}}, "loss"),
        ({"result_points": THREE_ONE_NIL | {"tie": 1}}, "tie"),
        ({"result_points": [3, 1, 0]}, "result_points"),
        ({"result_points": THREE_ONE_NIL | {"loss": 2}}, "more than a draw"),
        ({"result_points": THREE_ONE_NIL | {"near_margin": 7}}, "both its points and its margin"),
        ({"result_points": THREE_ONE_NIL, "placing_points": [1, 0]}, "not both"),
        ({"result_points": THREE_ONE_NIL, "table_size": 3}, "tables of two"),
    ],
)
def test_the_api_refuses_points_that_cannot_work(club, organiser, settings, message):
    body = {"name": "Cup", "game": "points", "stages": [{"format": "swiss", "settings": settings}]}

    refusal = Api(organiser).post(f"clubs/{club.slug}/tournaments/", body, status=400)

    assert message in str(refusal)
    assert not club.tournaments.exists()


def test_the_admin_sets_them(club, client, organiser):
    rows = {
        f"{x}-{n}_FORMS": 0 for x in ("stages", "rounds", "entries") for n in ("TOTAL", "INITIAL")
    }
    form = {
        "club": club.pk,
        "name": "Cup",
        "game": "points",
        "mode": "table",
        "visibility": "public",
    }
    stage = {
        "stages-TOTAL_FORMS": 1,
        "stages-0-format": "round_robin",
        "stages-0-settings": json.dumps({"result_points": THREE_ONE_NIL}),
    }
    client.force_login(organiser)

    client.post(reverse("admin:league_tournament_add"), form | rows | stage)

    assert club.tournaments.get().stages.get().settings["result_points"] == THREE_ONE_NIL


def test_an_import_names_the_row_of_a_table_that_they_cannot_score(club):
    three_at_a_table = "round,table,player,score\n1,1,Ada,3\n1,1,Bram,2\n1,1,Cleo,1\n"

    with pytest.raises(InvalidInput, match=r"Row 2.*tables of two"):
        imported(club, three_at_a_table, result_points=THREE_ONE_NIL)


def test_a_seasons_import_sets_them_and_the_next_one_keeps_them(club, organiser, tmp_path):
    season, log = new_season(club), tmp_path / "log.csv"
    heading = "date,player 1,score 1,player 2,score 2\n"
    log.write_text(f"{heading}2025-09-04,Ada,2,Bram,1\n")
    setting = f"result_points={json.dumps(THREE_ONE_NIL)}"

    call_command("import", "results", log, "--setting", setting, season=season.pk, game="points")
    load(season, f"{heading}2025-09-11,Ada,0,Bram,0\n")

    assert in_words(season) == "1 Ada 4, 2 Bram 1"

    body = {"text": f"{heading}2025-09-18,Ada,0,Bram,1\n", "game": "points"}
    api, path = Api(organiser), f"seasons/{season.pk}/results/import/"
    api.post(path, body | {"settings": {"result_points": {"win": 5}}}, status=400)
    api.post(path, body | {"settings": {"result_points": THREE_ONE_NIL | {"win": 5}}})

    assert in_words(season) == "1 Bram 6, 2 Ada 4"
