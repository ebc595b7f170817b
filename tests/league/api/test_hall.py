from tests.support.api import Api
from tests.support.factories import draw, new_tournament, play_out


def test_a_scorer_works_the_clock_and_anyone_reads_it(club, scorer, member):
    clock = f"rounds/{draw(new_tournament(club, entries=2, round_minutes=20)).pk}/clock/"
    api = Api(scorer)
    Api(member).post(f"{clock}start/", status=403)

    assert api.post(f"{clock}start/")["state"] == "running"
    assert api.post(f"{clock}start/", status=409)["code"] == "clock_started"
    paused = api.post(f"{clock}pause/")
    longer = api.post(f"{clock}extend/", {"minutes": 5})
    assert round(longer["seconds_left"] - paused["seconds_left"]) == 300
    assert "minutes" in api.post(f"{clock}extend/", {"minutes": 0}, status=400)["errors"]
    assert Api().get(clock) == longer
    assert api.post(f"{clock}resume/")["ends_at"]
    api.delete(clock)
    assert Api().get(clock)["state"] == "unstarted"


def test_an_evening_is_drawn_ahead_and_says_where_everyone_sits(club, organiser):
    tournament = new_tournament(club, "round_robin", 3)
    route = f"tournaments/{tournament.pk}"

    first, *_later = Api(organiser).post(f"{route}/draw-ahead/", status=201)["rounds"]

    seating = Api().get(f"rounds/{first}/seating/")["results"]
    assert sorted(each["table"] or 0 for each in seating) == [0, 1, 1]
    for place in seating:
        you = Api().get(f"{route}/where/{place['player']}/")
        assert (you["now"]["table"], len(you["later"]), you["rank"]) == (place["table"], 2, None)
        assert len(you["now"]["opponents"]) == (1 if place["table"] else 0)
    play_out(tournament)
    assert Api().get(f"{route}/summary/")["headline"] == "P1 won."


def test_a_members_tournament_tells_a_visitor_nothing(club):
    tournament = new_tournament(club, entries=2, fields={"visibility": "members"})
    round_, player = draw(tournament), club.players.first()

    for route in ("clock", "seating"):
        Api().get(f"rounds/{round_.pk}/{route}/", status=404)
    for route in ("summary", f"where/{player.pk}"):
        Api().get(f"tournaments/{tournament.pk}/{route}/", status=404)
