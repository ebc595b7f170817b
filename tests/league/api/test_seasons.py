import pytest

from league.models import Player
from tests.support.api import Api
from tests.support.seasons import EXAMPLE, example_season, ids, named, new_season, new_session


@pytest.mark.slow
def test_a_season_from_its_first_night_to_its_play_off(api, club, member):
    ada, bram, cleo = ids(club, "Ada Bram Cleo")
    Player.objects.filter(pk=ada).update(user=member)
    preset = api.get("season-settings/")["presets"][0]
    season = api.post(f"clubs/{club.slug}/seasons/", {"name": "A", "settings": preset["settings"]})
    at = f"seasons/{season['id']}/"
    tonight = api.post(f"clubs/{club.slug}/sessions/tonight/")
    night = f"sessions/{tonight['id']}/"
    Api(member).post(night + "reply/", {"coming": True})
    api.put(night + f"attendance/{cleo}/", {"status": "excused"})

    started = api.post(night + "start/", {"players": [ada, bram], "game": "points"})
    (match,) = api.get(f"tournaments/{started['tournaments'][0]['id']}/matches/")["results"]
    totals = [int(side["players"] == [ada]) for side in match["sides"]]
    api.put(f"matches/{match['id']}/scoresheet/", {"version": match["version"], "totals": totals})
    api.post(night + "arrive/", {"guests": ["Gus"]})
    api.post(night + "leave/", {"player": bram})
    friendly = api.post(night + "matches/", {"game": "points", "sides": [[ada], [bram]]})
    assert api.post(at + "close/", status=409)["code"] == "season_unfinished"
    api.post(f"matches/{friendly['id']}/strike/")
    api.post(at + "adjustments/", {"player": bram, "points": 0.25, "reason": "Made the tea"})

    assert api.post(at + "close/")["champions"] == [
        {"player": ada, "name": "Ada", "class_name": None}
    ]
    table = Api().get(at + "standings/")["results"]
    assert [(x["rank"], x["name"], x["played"], x["points"]) for x in table] == [
        (1, "Ada", 1, 1),
        (2, "Bram", 1, 0.25),
        (3, "Gus", 0, 0),
    ]
    statuses = {x["name"]: x["status"] for x in api.get(night + "attendance/")["results"]}
    assert (statuses["Cleo"], statuses["Gus"]) == ("excused", "present")
    assert api.post(at + "play-off/", {"top": 2})["name"] == "A play-off"
    assert api.post(at + "reopen/")["champions"] == []


def test_the_table_can_be_read_as_it_stood_with_its_working_or_under_other_settings(api, club):
    season = example_season(club)
    at, first = f"seasons/{season.pk}/", season.sessions.first()

    assert api.get(at + f"standings/?after={first.pk}")["results"][0]["name"] == "Ada"
    assert api.get(at + "race/")["results"][0]["points"] == [1, 2, 3.5]
    working = api.get(at + f"standings/{named(club, 'Ada').pk}/")
    assert working["sessions"][0]["steps"][0]["text"] == "Place 1 in a match (against Bram)"
    trial = api.post(at + "preview/", {"settings": {"best_sessions": 2}})["results"][0]
    assert [cell["dropped"] for cell in trial["sessions"]] == [False, True, False]
    assert api.get(at)["settings"]["best_sessions"] is None
    lines = api.send("get", at + "export/standings/").content.decode().splitlines()
    assert lines[0].endswith("dropped,2025-09-04,2025-09-11,2025-09-18")
    assert lines[1].endswith("Bram,5,3.5,42,2,3,0,0,1,1,1.5")


def test_sessions_are_planned_changed_and_listed(api, club):
    at, season = f"clubs/{club.slug}/sessions/", new_season(club)
    series = {"date": "2030-01-03", "time": "19:30", "repeat": "weekly", "until": "2030-01-17"}
    first, *_later = api.post(at + "series/", series | {"season": season.pk})
    api.post(at, {"date": "2030-02-01"})
    api.patch(f"sessions/{first['id']}/?following=true", {"place": "Attic"})

    assert first["starts_at"] == "2030-01-03T19:30:00Z"
    assert [x["place"] for x in api.get(at)["results"]] == ["Attic"] * 3 + [""]
    assert api.get(at + f"?season={season.pk}")["count"] == 3
    assert api.get(f"clubs/{club.slug}/calendar/")["url"].endswith(".ics")


def test_dated_results_are_imported(api, club):
    at = f"seasons/{new_season(club).pk}/"
    body = {"text": EXAMPLE, "game": "points", "options": {"winner": "lowest"}}
    assert api.post(at + "results/import/", body)["created"]["sessions"] == 3
    assert api.get(at + "standings/")["results"][0]["name"] == "Cleo"


def test_who_may_see_and_do_what(api, club, member, outsider):
    season = new_season(club)
    at, night = f"seasons/{season.pk}/", f"sessions/{new_session(season).pk}/"
    for path in (at + "close/", at + "adjustments/", night + "start/", night + "leave/"):
        Api(member).post(path, status=403)
    Api(outsider).get(night, status=404)
    foreign = new_season(outsider.memberships.get().club)
    api.post(
        f"clubs/{club.slug}/sessions/", {"date": "2030-01-03", "season": foreign.pk}, status=400
    )
    api.post(night + "start/", {"players": ids(foreign.club, "Rex"), "game": "points"}, status=400)
    api.patch(at, {"is_public": False})
    Api(outsider).get(at + "standings/", status=404)
    assert Api(member).get(at + "standings/")["results"] == []


def test_further_tables_classes_and_couples_are_set_up_and_read(club, organiser):
    api, season = Api(organiser), example_season(club)
    at, (ada, bram) = f"seasons/{season.pk}/", ids(club, "Ada Bram")
    table = api.post(f"{at}tables/", {"name": "Couples", "settings": {"lines": "couples"}})["id"]
    top, _rest = api.put(f"{at}classes/", {"classes": [{"name": "A"}, {"name": "B"}]})["classes"]
    noted = [{"player": ada, "couple": 1, "season_class": top["id"]}, {"player": bram, "couple": 1}]
    api.patch(f"{at}players/", {"players": noted})

    (line,) = api.get(f"{at}standings/?table={table}")["results"]

    assert (line["player"], line["partner"], line["class_name"], line["points"]) == (
        ada,
        bram,
        "A",
        5.5,
    )
    assert api.get(f"{at}standings/{bram}/?table={table}&partner={ada}")["points"] == 5.5
    assert api.get(f"{at}race/?table={table}")["results"][0]["points"] == [3, 4, 5.5]
    champions = api.post(f"{at}close/")["champions"]
    assert champions == [{"player": ada, "name": "Ada", "class_name": "A"}]
    (listed,) = api.get(f"{at}tables/")["results"]
    assert [each["name"] for each in listed["champions"]] == ["Ada", "Bram"]
