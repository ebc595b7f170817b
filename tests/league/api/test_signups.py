import pytest

from league.models import IdempotencyKey, Player, Role
from league.queries.access import SYSTEM
from league.services.players import PlayerDetails, add_players
from tests.support.api import Api
from tests.support.factories import member_of


@pytest.fixture
def cup(club, organiser):
    body = {
        "name": "Open",
        "game": "points",
        "options": {"partners": True},
        "stages": [{"format": "swiss"}],
        "starts_at": "2030-05-04T10:00:00Z",
        "fee": "€6 a pair",
        "signup": {"open": True, "limit": 1, "questions": ["Lunch?"]},
    }
    return f"tournaments/{Api(organiser).post(f'clubs/{club.slug}/tournaments/', body)['id']}/"


def test_a_visitor_signs_up_waits_moves_up_and_cancels(cup, organiser):
    visitor = Api()
    first = visitor.post(f"{cup}signups/", {"names": ["Ann", "Bob"]}, status=201)
    second = visitor.post(f"{cup}signups/", {"names": ["Cy", "Di"], "email": "cy@example.org"})
    assert [(x["status"], x["position"]) for x in (first, second)] == [
        ("accepted", None),
        ("waiting", 1),
    ]

    changed = Api(organiser).patch(cup, {"signup": {"limit": 2}, "place": "Town hall"})
    assert (changed["signup"]["open"], changed["fee"]) == (True, "€6 a pair")
    assert visitor.get(f"signups/{second['token']}/")["status"] == "accepted"

    visitor.delete(f"signups/{first['token']}/", status=204)
    assert visitor.get(f"signups/{first['token']}/")["status"] == "cancelled"
    assert visitor.get(f"{cup}places/")["left"] == 1
    visitor.get(f"signups/{second['token'][:-1]}é/", status=404)


def test_the_answer_is_the_same_for_a_name_that_the_club_knows(club, cup):
    add_players(club, [PlayerDetails("Ann", "ann@example.org")], by=SYSTEM)

    known, unknown = (
        Api().post(f"{cup}signups/", {"names": [name], "needs_partner": True})
        | {"token": "", "names": []}
        for name in ("Ann", "Zoe")
    )

    assert known == unknown


def test_a_retry_with_its_key_gets_the_same_signup(cup):
    def send(names, key):
        return Api().post(f"{cup}signups/", {"names": names}, **{"Idempotency-Key": key})["token"]

    first = send(["Ann", "Bob"], "one")

    assert send(["Ann", "Bob"], "one") == first
    assert first not in (send(["Ann", "Bob"], "two"), send(["Cy", "Di"], "one"))
    Api().delete(f"signups/{first}/")
    assert first != send(["Ann", "Bob"], "one") == send(["Ann", "Bob"], "one")


def test_bad_input_names_its_field_and_saves_nothing(cup, organiser):
    pair = {"names": ["Ann", "Bob"]}
    for field, body in [
        ("names", {"names": ["Ann"]}),
        ("names", pair | {"needs_partner": True}),
        ("names", {"names": ["Ann", "—"]}),
        ("names", {"names": ["Ann", "x" * 121]}),
        ("email", pair | {"email": "ann@example.org\nBcc: x@example.org"}),
        ("category", pair | {"category": "Junior"}),
        ("answers", pair | {"answers": {"Dinner?": "Yes"}}),
        ("answers", pair | {"answers": {"Lunch?": "x" * 501}}),
    ]:
        assert list(Api().post(f"{cup}signups/", body, status=400)["errors"]) == [field]
    for settings in (
        {"questions": ["A", "A "]},
        {"categories": ["Men, 50+"]},
        {"closes_at": "0001-01-01T00:00:00Z"},
    ):
        assert "signup" in Api(organiser).patch(cup, {"signup": settings}, status=400)["errors"]

    assert Api(organiser).get(f"{cup}signups/")["count"] == 0


def test_too_many_are_told_when_to_come_back(cup, monkeypatch):
    monkeypatch.setattr("league.services.signups.signing_up.FROM_ONE_ADDRESS", 0)

    response = Api().send("post", f"{cup}signups/", {"names": ["Ann", "Bob"]})

    assert (response.status_code, response.json()["code"]) == (429, "too_many_signups")
    assert 0 < int(response["Retry-After"]) <= 600


def test_a_private_link_outlives_the_secret_key_which_no_backup_holds(cup, settings):
    token = Api().post(f"{cup}signups/", {"names": ["Ann", "Bob"]})["token"]

    settings.SECRET_KEY = "of another machine"

    assert Api().get(f"signups/{token}/")["status"] == "accepted"


def test_no_stored_reply_keeps_a_name_that_erasing_should_take(club, cup, organiser):
    member, key = member_of(club, Role.MEMBER), {"Idempotency-Key": "one"}
    Player.objects.update_or_create(club=club, user=member, defaults={"name": "Zoe"})

    own = Api(member).post(f"{cup}my-entry/", {"needs_partner": True}, status=202, **key)
    (line,) = Api(organiser).get(f"{cup}door/")["lines"]
    ticked = Api(organiser).patch(f"{cup}door/lines/{line['id']}/", {"has_paid": True}, **key)

    assert (own["names"], ticked["name"]) == (["Zoe"], "Zoe")
    assert [b"Zoe" in bytes(x.reply) for x in IdempotencyKey.objects.all()] == [False, False]
