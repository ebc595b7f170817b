from tests.league.services.imports.test_fixtures import GAMES, LIST, division
from tests.support.api import Api
from tests.support.leagues import division_of, new_league


def test_imported_fixtures_are_listed_with_their_scores_and_games(api, club):
    path = f"tournaments/{division(club, cycles=2).pk}/fixtures/"
    reply = api.post(f"{path}import/", {"text": LIST, "games_text": GAMES}, status=200)

    listed = Api().get(path)["results"]

    assert reply["created"]["fixtures"] == 3
    assert [
        (x["round"], x["date"], x["status"], x["score"], len(x["matches"])) for x in listed
    ] == [
        (1, "2026-09-03", "finished", [2, 1], 3),
        (2, "2026-09-10", "finished", [0, 3], 0),
        (3, "2026-09-17", "ready", None, 0),
    ]
    assert (listed[0]["home"], listed[0]["away"]) == (listed[2]["away"], listed[2]["home"])


def test_a_score_counts_and_names_the_version_that_was_seen(api, club):
    tournament = division_of(new_league(club, 4))
    fixture = api.get(f"tournaments/{tournament.pk}/fixtures/")["results"][0]
    path, version = f"fixtures/{fixture['id']}/score/", fixture["version"]

    assert api.put(path, {"version": version, "score": [3, 6]})["score"] == [3, 6]
    api.put(path, {"version": version, "score": [6, 3]}, status=409)

    leader = api.get(f"tournaments/{tournament.pk}/standings/")["results"][0]
    assert (leader["entry"], leader["played"]) == (fixture["away"], 1)


def test_a_draft_is_listed_for_organisers_only(api, club):
    path = f"tournaments/{division_of(new_league(club, 4, publish=False)).pk}/fixtures/"

    assert (api.get(path)["count"], Api().get(path)["count"]) == (12, 0)
