import re

import pytest
from django.test import Client

from league.queries.access import SYSTEM
from league.queries.door import line_id, sign_secret
from league.queries.signups import token_of
from league.services.door import draw_those_present, mark
from league.services.signups.signing_up import SignupDetails, sign_up
from league.services.signups.waiting_list import admit
from league.services.withdrawals import withdraw
from tests.league.web.tournaments.reading import Page
from tests.support.api import Api
from tests.support.factories import draw, new_tournament


@pytest.fixture
def cup(club):
    """P1, P2 and P3 are in, and Zoë waits."""
    cup = new_tournament(club, "round_robin", 3, fields={"signup": {"open": True, "limit": 3}})
    sign_up(cup, SignupDetails(names=["Zoë Peña"]))
    return cup


def lines_of(cup):
    return [*map(line_id, cup.entries.all()), line_id(cup.signups.get())]


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def names_on(response):
    return [line.name for line in response.context["page"]]


def test_a_scorer_ticks_and_searches_without_javascript(cup, scorer):
    client, door, line = signed_in(scorer), f"/tournaments/{cup.pk}/door/", lines_of(cup)[1]

    for _volunteer in range(2):
        answer = client.post(f"{door}mark/?q=p2", {f"{line}:has_paid": "yes"})

    assert answer.url == f"{door}?q=p2#{line}"
    assert names_on(client.get(f"{door}?show=unpaid")) == ["P1", "P3", "Zoë Peña"]
    assert names_on(client.get(f"{door}?q=pena")) == ["Zoë Peña"]
    assert "Add a walk-in" not in client.get(door).text


@pytest.mark.parametrize("button", ["draw", "draw-ahead"])
def test_the_first_draw_asks_and_asks_again_if_someone_has_come(cup, organiser, button):
    client, url = signed_in(organiser), f"/tournaments/{cup.pk}/{button}/"
    one, two, _three, waiting = lines_of(cup)
    for line in (one, waiting):
        mark(cup, line, has_arrived=True, by=SYSTEM)

    asked = client.post(url)
    assert "left out (2): P2, P3." in asked.text
    mark(cup, two, has_arrived=True, by=SYSTEM)
    asked = client.post(url, dict(asked.context["hidden"]))
    assert not cup.rounds.exists()
    done = client.post(url, dict(asked.context["hidden"]), follow=True)

    assert "left out (1): P3. Here, and so given a place (1): Zoë Peña." in done.text
    assert [str(x) for x in cup.stages.get().entrants.all()] == ["P1", "P2", "Zoë Peña"]


def test_the_draw_names_who_has_come_and_gets_no_place(cup, organiser):
    eva = sign_up(cup, SignupDetails(names=["Eva Gil"]))
    for each in (*cup.entries.all()[:2], *cup.signups.all()):
        mark(cup, line_id(each), has_arrived=True, by=SYSTEM)

    asked = signed_in(organiser).post(f"/tournaments/{cup.pk}/draw/")

    assert f"Here, but still on the waiting list: {eva}." in asked.text


def test_someone_who_was_left_out_keeps_the_code_for_the_door(cup, client):
    signup = cup.signups.get()
    for entry in cup.entries.all():
        mark(cup, line_id(entry), has_arrived=True, by=SYSTEM)
    admit(signup, by=SYSTEM)
    draw_those_present(cup, by=SYSTEM)

    status = client.get(f"/signups/{token_of(signup)}/").text

    assert "may still let you in" in status
    assert 'class="qr"' in status


def test_those_who_have_left_are_not_counted_as_in(club, organiser):
    cup = new_tournament(club, "round_robin", 3)
    withdraw(cup.entries.first(), by=SYSTEM)
    client, page = signed_in(organiser), cup.get_absolute_url()

    assert "2 entries are in" in client.get(page).text
    assert "2 entries so far" in client.get(f"{page}screen/").text


def test_the_organiser_can_draw_with_everyone(cup, organiser):
    mark(cup, lines_of(cup)[0], has_arrived=True, by=SYSTEM)

    signed_in(organiser).post(f"/tournaments/{cup.pk}/draw/", {"everyone": ""})

    assert [str(x) for x in cup.stages.get().entrants.all()] == ["P1", "P2", "P3"]


def test_the_sign_marks_arrivals_until_play_begins_and_says_nothing_of_money(cup, client):
    sign, (one, two, *_rest) = f"/arrive/{sign_secret(cup)}/", lines_of(cup)

    assert client.get(f"/arrive/{cup.pk}-{'0' * 20}/").status_code == 404
    assert not re.search("(?i)paid", client.get(sign).text + client.get(f"/api/v1{sign}").text)
    assert "Welcome, P1" in client.post(sign, {"line": one}, follow=True).text
    draw(cup)
    closed = client.post(sign, {"line": two}).text

    assert "until play begins" in closed
    assert "P2" not in closed
    assert str(cup.entries.get(has_arrived=True)) == "P1"


def test_a_player_who_tapped_their_name_at_the_sign_is_not_asked_it_again(cup, client):
    welcome = client.post(f"/arrive/{sign_secret(cup)}/", {"line": lines_of(cup)[1]}, follow=True)

    Page(client, welcome).press("Where do I sit?")

    assert client.get(f"/tournaments/{cup.pk}/where/").context["player"].name == "P2"


def test_the_sign_chooses_no_name_for_someone_who_still_waits(cup, client):
    welcome = client.post(f"/arrive/{sign_secret(cup)}/", {"line": lines_of(cup)[3]}, follow=True)

    assert "Find your name" in Page(client, welcome).follow("Where do I sit?").text


def test_a_sign_that_is_replaced_stops_working(cup, client, organiser):
    old, desk = sign_secret(cup), signed_in(organiser)
    replace = f"/tournaments/{cup.pk}/door/sign/replace/"
    assert replace in desk.get(f"/tournaments/{cup.pk}/door/sign/").text

    page = desk.post(replace, follow=True)

    new = re.search(r"/arrive/([\w-]+)/", page.text)[1]
    assert [client.get(f"/arrive/{each}/").status_code for each in (old, new)] == [404, 200]


def test_the_code_on_a_private_link_leads_a_scorer_to_that_line(cup, client, scorer):
    signup = cup.signups.get()

    assert 'class="qr"' in client.get(f"/signups/{token_of(signup)}/").text
    scanned = signed_in(scorer).get(f"/tournaments/{cup.pk}/door/?line={line_id(signup)}")
    assert names_on(scanned) == ["Zoë Peña"]


def test_the_api_goes_from_ticks_to_the_draw_and_shows_payments_nowhere_else(cup, organiser):
    api, door = Api(organiser), f"tournaments/{cup.pk}/door/"
    one, two, three, waiting = lines_of(cup)
    api.patch(f"{door}lines/{one}/", {"has_paid": True})
    assert api.patch(f"{door}lines/{one}/", {"has_arrived": True})["has_paid"]
    api.post(f"{door}walk-ins/", {"name": "Mei Tan"})
    Api().post(api.get(f"{door}sign/")["path"].lstrip("/"), {"line": waiting})

    seen = api.get(door)
    drawn = api.post(f"tournaments/{cup.pk}/rounds/", {"leave_out_absent": True})

    assert (seen["entries"], seen["arrived"], seen["paid"]) == (4, 2, 1)
    assert (seen["to_leave_out"], seen["to_let_in"]) == ([two, three], [waiting])
    assert (len(drawn["matches"]), len(drawn["byes"])) == (1, 1)
    assert api.post(f"{door}lines/{two}/let-in/")["standing"] == "entered"
    assert "paid" not in str(Api().get(f"tournaments/{cup.pk}/entries/"))
