import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.errors import InvalidInput
from league.files import read_results
from league.models import Role
from league.queries.access import SYSTEM
from league.queries.seasons.table import season_table
from league.services.club_games import create_game
from league.services.clubs import create_club
from league.services.imports.results import import_results
from league.services.ratings import rebuild_ratings, rebuilds_owed
from league.services.seasons.seasons import create_season
from league.services.sessions.loose_matches import log_play
from league.services.verification.findings import Verdict
from league.services.verification.ratings import check_ratings
from league.services.verification.standings import check_results, check_standings
from tests.league.web.tournaments.reading import visit
from tests.support.factories import (
    draw,
    member_of,
    new_players,
    new_tournament,
    play_out,
    ready_matches,
    report,
    table_of,
)
from tests.support.seasons import new_season, new_session


@pytest.fixture
def games(club):
    return f"clubs/{club.slug}/games/"


def rated(club):
    for rating_list in rebuilds_owed():
        rebuild_ratings(rating_list.pk)
    return {x.game: sum(r.played for r in x.ratings.all()) for x in club.rating_lists.all()}


def assert_sound():
    findings = [*check_results(), *check_standings(), *check_ratings()]
    assert {each.verdict for each in findings} == {Verdict.SOUND}


def test_a_tournament_starts_from_the_game_and_keeps_its_rules_when_that_changes(club, api, games):
    game = api.post(games, {"name": "Hearts", "winner": "lowest", "counters": ["Moon"]})
    cup = new_tournament(club, "round_robin", 2, game=game["key"])
    draw(cup)
    report(ready_matches(cup)[0], totals=[3, 23])

    changed = api.patch(f"{games}{game['key']}/", {"name": "Black Maria", "winner": "highest"})

    assert (changed["key"], changed["matches"], changed["counters"]) == (game["key"], 1, ["Moon"])
    assert table_of(cup) == [(1, "P1", 1), (2, "P2", 0)]
    assert (
        "Black Maria · lowest total wins"
        in visit(None, "club", club.slug).client.get(cup.get_absolute_url()).text
    )
    api.delete(f"{games}{game['key']}/", status=409)
    assert_sound()


@pytest.mark.parametrize(
    "body",
    [
        {"name": " azul "},
        {"name": "New", "winner": "most"},
        {"name": "New", "target": 0},
        {"name": "New", "counters": ["Mars", "mars"]},
        {"name": "New", "fewest_players": 5, "most_players": 4},
    ],
)
def test_a_game_that_cannot_be_is_refused(club, api, games, body):
    api.post(games, {"name": "Azul"})

    api.post(games, body, status=400)

    assert club.games.count() == 1


def test_a_change_to_a_game_can_be_sent_twice(api, games):
    path = f"{games}{api.post(games, {'name': 'Hearts'})['key']}/"
    replies = [api.patch(path, {"name": "Black Maria"}, Idempotency_Key="a") for _time in range(2)]

    assert [each["name"] for each in replies] == ["Black Maria"] * 2


def test_a_key_works_in_no_other_club(club, api, games):
    other = create_club("Other", owner=member_of(club, Role.MEMBER), by=SYSTEM)
    key = create_game(other, name="Azul", by=SYSTEM).key
    sides = [[player.pk] for player in new_players(club, 2)]
    swiss = {"format": "swiss", "settings": {}}

    for body in (
        {"game": key, "stages": [swiss]},
        {"game": "points", "stages": [swiss | {"settings": {"games": [key]}}]},
    ):
        assert "Choose one of" in str(
            api.post(f"clubs/{club.slug}/tournaments/", {"name": "Cup", **body}, status=400)
        )
    api.post(f"clubs/{club.slug}/plays/", {"game": key, "sides": sides}, status=400)
    api.post("planner/", {"game": key, "people": 8, "minutes": 120}, status=400)
    api.get(f"{games}{key}/", status=404)
    assert api.post(games, {"name": "Azul"})["key"] != key


def test_an_assigned_tournament_takes_its_ratings_along_and_back(club, api, games):
    cup = new_tournament(club, "round_robin", 3)
    play_out(cup)
    before, key = table_of(cup), api.post(games, {"name": "Catan"})["key"]

    assert api.post(f"{games}{key}/assign/", {"tournaments": [cup.pk]})["matches"] == 3

    assert (rated(club), table_of(cup)) == ({key: 6}, before)
    assert "P1" in str(api.get(f"clubs/{club.slug}/ratings/{key}/"))
    assert_sound()
    api.patch(f"tournaments/{cup.pk}/", {"game": "points"})
    assert rated(club) == {"points": 6}
    api.patch(f"tournaments/{cup.pk}/", {"game": "domino"}, status=400)


def test_options_that_a_game_has_gained_are_no_change_to_a_tournament_that_has_begun(club, api):
    cup = new_tournament(club, "round_robin", 2)
    draw(cup)
    club.tournaments.update(options={"winner": "highest", "target": None, "partners": False})

    api.patch(f"tournaments/{cup.pk}/", {"options": {"winner": "highest"}})
    api.patch(f"tournaments/{cup.pk}/", {"options": {"winner": "lowest"}}, status=400)


def test_a_round_that_was_drawn_keeps_its_game(club, api, games):
    key = api.post(games, {"name": "Catan"})["key"]
    cup = new_tournament(club, "swiss", 4, rounds=2)
    draw(cup)

    def change(*keys, status):
        stage = {"format": "swiss", "settings": {"rounds": 2, "games": keys}}
        api.patch(f"tournaments/{cup.pk}/", {"stages": [stage]}, status=status)

    change(key, status=400)
    change(None, key, status=200)
    api.delete(f"{games}{key}/", status=409)
    play_out(cup)
    assert rated(club) == {"points": 4, key: 4}


@pytest.mark.parametrize("in_a_session", [False, True])
def test_every_shape_of_table_is_logged_and_only_contests_are_rated(
    club, organiser, api, games, in_a_session
):
    season = new_season(club, count_friendlies=True)
    day = str(new_session(season).date) if in_a_session else "2020-02-02"
    key = api.post(games, {"name": "Werewolf"})["key"]
    ids = [player.pk for player in new_players(club, 20)]
    alone = [[each] for each in ids]

    def places(sides, **result):
        play = api.post(
            f"clubs/{club.slug}/plays/", {"game": key, "sides": sides, "date": day, **result}
        )
        assert (play["status"], play["date"]) == ("finished", day)
        assert bool(play["session"]) == in_a_session
        assert visit(organiser, "match", play["id"]).status == 200
        return [side["place"] for side in play["sides"]]

    assert places(alone, totals=list(range(20, 0, -1))) == list(range(1, 21))
    assert places([ids[:3], ids[3:]], winners=[1]) == [2, 1]
    assert places(alone[:3], totals=[9, 5, 7], winners=[1]) == [2, 1, 3]
    assert places(alone[:2], winners=[]) == [2, 2]
    assert places(alone[:1], totals=[57.5]) == [1]
    assert places([ids[:4]], winners=[0]) == [1]
    assert places([ids[:4]], winners=[]) == [2]

    assert rated(club) == {key: 20 + 20 + 3}
    assert_sound()
    records = api.get(f"clubs/{club.slug}/hall-of-fame/")["records"]
    figures = {each["key"]: each["exact_figure"] for each in records if each["game"] == key}
    assert (figures["best_score"], figures["won_together"]) == (57.5, 1)
    outcomes = [x["outcome"] for x in api.get(f"players/{ids[0]}/matches/")["results"]]
    assert sorted(outcomes) == sorted("WL2--WL")
    for page in (
        ("player", ids[0]),
        ("season", season.pk),
        ("hall-of-fame", club.slug),
        ("plays", club.slug),
    ):
        assert visit(organiser, *page).status == 200


def test_a_play_that_is_refused_leaves_nothing_behind(club, api, games):
    key = api.post(games, {"name": "Duel", "most_players": 2})["key"]
    one, two, three = ([player.pk] for player in new_players(club, 3))

    for body in (
        {"sides": [one, two, three], "winners": [0]},
        {"sides": [one, one], "winners": [0]},
        {"sides": [one, []], "winners": [0]},
        {"sides": [one, two], "totals": [1]},
        {"sides": [one, two], "winners": [2]},
        {"sides": [one, two], "totals": [1, 2], "counters": {"Mars": [0, 1]}},
        {"sides": [one, two], "winners": [0], "date": "2999-01-01"},
    ):
        api.post(f"clubs/{club.slug}/plays/", {"game": key, **body}, status=400)

    assert not club.matches.exists()


def test_a_page_of_many_games_takes_no_more_queries_than_one_of_two(club, organiser):
    sides = [[player.pk] for player in new_players(club, 2)]
    client = visit(organiser, "plays", club.slug).client

    def queries_after(names):
        for name in names:
            log_play(club, create_game(club, name=name, by=SYSTEM).key, sides, by=SYSTEM)
        with CaptureQueriesContext(connection) as queries:
            assert names[-1] in client.get(f"/clubs/{club.slug}/plays/").text
        return len(queries)

    assert queries_after(["Azul", "Catan"]) == queries_after(["Go", "Hive", "Root"])


def test_each_rounds_game_has_its_own_column_in_the_season(club, api, games):
    key = api.post(games, {"name": "Catan"})["key"]
    season = new_season(club)
    fields = {"club_session": new_session(season)}
    play_out(new_tournament(club, "swiss", 4, rounds=2, games=[None, key], fields=fields))

    winner = season_table(season).lines[0]

    assert winner.row.games == {"points": 1, key: 1}
    scores = create_season(club, name="Scores", settings={"points_by": "score"}, by=SYSTEM)
    by_score = {"club_session": new_session(scores, 30)}
    with pytest.raises(InvalidInput, match="games"):
        new_tournament(club, games=[None, key], fields=by_score)


def test_an_import_scores_each_round_by_its_own_game(club, api, games):
    key = api.post(games, {"name": "Hearts", "winner": "lowest"})["key"]
    cup = new_tournament(club, "manual", games=[None, key])
    rows = "round,table,player,score\n1,1,Ann,9\n1,1,Bob,4\n2,1,Ann,3\n2,1,Bob,20\n"

    import_results(cup, read_results(rows.encode()), by=SYSTEM)

    assert table_of(cup) == [(1, "Ann", 2), (2, "Bob", 0)]
    assert rated(club) == {"points": 2, key: 2}
    assert_sound()
