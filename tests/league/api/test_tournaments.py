import pytest

from league.models import ClubSession
from tests.support.api import Api
from tests.support.factories import draw, new_players, new_tournament, ready_matches

NEW = "clubs/the-double-six/tournaments/"
WINTER_CUP = {
    "name": "Winter Cup",
    "game": "domino",
    "options": {"scoring": "collect", "target": 121},
    "mode": "table",
    "stages": [
        {"format": "swiss", "settings": {"rounds": 5, "advance": 4, "tiebreaks": ["buchholz"]}},
        {"format": "single_elimination", "settings": {}},
    ],
}


def test_games_describe_their_options_and_hands(db):
    games = {game["key"]: game for game in Api().get("games/")["results"]}

    assert "target" in games["domino"]["options"]["properties"]
    assert list(games["points"]["hand"]["properties"]) == ["points", "counters"]
    assert games["domino"]["bots"] == ["random", "greedy", "steady", "hard"]
    assert games["points"]["bots"] == []


def test_a_tournament_comes_back_as_it_was_set(api):
    made = api.post(NEW, WINTER_CUP | {"draw_seed": 7, "turn_seconds": 5}, status=201)

    assert api.get(f"tournaments/{made['id']}/") == made
    assert (made["status"], made["draw_seed"], made["turn_seconds"]) == ("open", 7, 5)
    assert made["stages"][0]["settings"]["advance"] == 4


@pytest.mark.parametrize(
    ("change", "field", "says"),
    [
        ({"game": "chess"}, "game", "Choose one of"),
        ({"options": {"target": 0}}, "options", "options.target"),
        ({"stages": []}, "stages", "from 1 to 8"),
        ({"stages": [{"format": "swiss", "settings": {"table_size": 5}}]}, "stages", "table_size"),
        ({"turn_seconds": 0}, "turn_seconds", "1 or more"),
        ({"game": "points", "options": {}, "mode": "online"}, "mode", "real tables"),
    ],
)
def test_a_tournament_that_cannot_work_is_refused(api, change, field, says):
    assert says in api.post(NEW, WINTER_CUP | change, status=400)["errors"][field][0]


def test_null_for_an_optional_field_is_like_leaving_it_out(api):
    made = api.post(NEW, WINTER_CUP | {"draw_seed": None, "turn_seconds": None})

    assert made["turn_seconds"] == 60
    assert "name" in api.post(NEW, WINTER_CUP | {"name": None}, status=400)["errors"]


def test_ids_from_another_club_are_refused_in_a_body(api, club, outsider):
    rivals = outsider.memberships.get().club
    session = ClubSession.objects.create(club=rivals, date="2026-01-01")
    (theirs,) = new_players(rivals, 1)
    entries = f"tournaments/{new_tournament(club).pk}/entries/"

    assert (
        "club_session"
        in api.post(NEW, WINTER_CUP | {"club_session": session.pk}, status=400)["errors"]
    )
    assert "players" in api.post(entries, {"players": [theirs.pk]}, status=400)["errors"]


def test_a_members_only_tournament_is_not_found_by_others(club, member, outsider):
    tournament = new_tournament(club, "swiss", 2, fields={"visibility": "members"})
    match = draw(tournament).matches.get()

    for path in (f"tournaments/{tournament.pk}/standings/", f"matches/{match.pk}/"):
        Api(member).get(path)
        Api(outsider).get(path, status=404)
        Api().get(path, status=404)


def test_a_running_tournament_takes_more_rounds_but_not_another_format(api, club):
    tournament = new_tournament(club, "swiss", 4, rounds=2)
    draw(tournament)
    path = f"tournaments/{tournament.pk}/"

    longer = api.patch(path, {"stages": [{"format": "swiss", "settings": {"rounds": 3}}]})

    assert longer["stages"][0]["round_count"] == 3
    api.patch(path, {"stages": [{"format": "round_robin"}]}, status=400)
    api.patch(path, {"options": {"winner": "lowest"}}, status=400)


def test_a_draft_is_rearranged_and_published(api, club):
    tournament = new_tournament(club, "swiss", 3)
    draft = api.post(f"tournaments/{tournament.pk}/rounds/")
    seated = draft["matches"][0]["sides"][0]["entries"][0]

    swapped = api.post(f"rounds/{draft['id']}/swap/", {"entries": [seated, *draft["byes"]]})
    published = api.post(f"rounds/{draft['id']}/publish/")

    assert swapped["byes"] == published["byes"] == [seated]
    assert [match["status"] for match in published["matches"]] == ["ready"]
    (match,) = swapped["matches"]
    api.put(f"matches/{match['id']}/scoresheet/", {"version": match["version"], "totals": [1, 0]})


def test_a_knockouts_first_draw_makes_its_whole_bracket(api, club):
    path = f"tournaments/{new_tournament(club, 'single_elimination', 4).pk}"

    api.post(f"{path}/rounds/", {"publish": True})

    (final,) = api.get(f"{path}/matches/?round=2&status=waiting")["results"]
    assert [side["source_place"] for side in final["sides"]] == [1, 1]
    assert api.post(f"{path}/rounds/", status=409)["code"] == "round_unfinished"


def test_a_knockouts_first_round_names_the_top_seeds_as_its_byes(api, club):
    tournament = new_tournament(club, "single_elimination", 5)

    first = api.post(f"tournaments/{tournament.pk}/rounds/")

    assert first["byes"] == list(tournament.entries.values_list("id", flat=True)[:3])


def test_a_draw_with_too_few_entries_is_a_conflict(api, club):
    rounds = f"tournaments/{new_tournament(club, 'swiss', 1).pk}/rounds/"

    assert api.post(rounds, status=409)["code"] == "too_few_entries"


def test_a_preview_says_what_would_change_and_writes_nothing(api, club):
    tournament = new_tournament(club, "swiss", 2)
    draw(tournament)
    (match,) = ready_matches(tournament)
    sheet = {"version": match.version, "totals": [1.5, 0.5]}

    preview = api.put(f"matches/{match.pk}/scoresheet/?preview=true", sheet)

    assert [move["after"]["score"] for move in preview["standings"]] == [1.5, 0.5]
    assert api.get(f"matches/{match.pk}/")["status"] == "ready"


def test_unchanged_standings_are_not_sent_again(api, club):
    tournament = new_tournament(club, "swiss", 2)
    draw(tournament)
    (match,) = ready_matches(tournament)
    path = f"tournaments/{tournament.pk}/standings/"
    seen = {"If_None_Match": api.send("get", path)["ETag"]}
    api.get(path, status=304, **seen)

    api.put(f"matches/{match.pk}/scoresheet/", {"version": match.version, "forfeit": [1]})

    leader = api.get(path, status=200, **seen)["results"][0]
    assert leader["points"] == api.get(f"{path}{leader['entry']}/")["row"]["points"] == 1


def test_every_accident_is_one_call(api, club):
    tournament = new_tournament(club, "swiss", 6)
    a, b, c, d, e, f = tournament.entries.values_list("id", flat=True)
    leaving, (coming,) = tournament.entries.get(pk=d).players[0], new_players(club, 1)

    api.post(f"entries/{a}/withdraw/")
    api.post(f"entries/{a}/return/")
    api.post(f"entries/{b}/disqualify/")
    api.post(f"entries/{c}/bye/", {"points": 0.5})
    api.post(f"entries/{d}/substitute/", {"leaving": leaving.pk, "coming": coming.pk})
    api.put(f"entries/{e}/apart/{a}/")
    api.patch(f"entries/{f}/", {"fixed_table": 9})
    round_ = api.post(f"tournaments/{tournament.pk}/rounds/", {"publish": True})

    tables = {m["table"]: {side["name"] for side in m["sides"]} for m in round_["matches"]}
    assert round_["byes"] == [c]
    assert set().union(*tables.values()) == {"P1", "P7", "P5", "P6"}
    assert "P6" in tables[9]
    assert {"P1", "P5"} not in tables.values()


def test_the_planners_first_suggestion_can_be_posted_as_it_is(api):
    best, *_others = api.post("planner/", {"game": "domino", "people": 13, "minutes": 150})

    made = api.post(NEW, {"name": best["title"], "game": "domino", "stages": best["stages"]})

    assert best["fits"]
    assert len(made["stages"]) == len(best["stages"])
