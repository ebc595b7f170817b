"""Those who only read: read-only tokens, and pages on other sites."""

import re

import pytest
from django.test import Client

from tests.support.api import Api
from tests.support.factories import new_tournament

ORIGIN = "Access-Control-Allow-Origin"


def from_the_api(user, client):
    made = Api(user).post("me/tokens/", {"name": "Bot", "read_only": True})
    assert made["read_only"] is True
    return made["token"]


def from_the_page(user, client):
    client.force_login(user)
    page = client.post("/account/tokens/", {"name": "Bot", "is_read_only": "on"})
    assert '"badge">read-only<' in client.get("/account/").text
    return re.search(r"cn_[\w-]+", page.text)[0]


@pytest.mark.parametrize("make", [from_the_api, from_the_page])
def test_a_read_only_token_reads_as_its_account_and_makes_no_other(club, organiser, client, make):
    reader = Client(headers={"Authorization": f"Bearer {make(organiser, client)}"})

    refused = reader.post("/api/v1/me/tokens/", {}, "application/json")

    assert (refused.status_code, refused.json()["code"]) == (403, "forbidden")
    assert reader.get(f"/api/v1/clubs/{club.slug}/players/").status_code == 200
    assert reader.get("/api/v1/me/tokens/").json()["results"][0]["read_only"] is True


def test_another_site_may_read_standings_and_ask_whether_they_changed(club, client):
    path = f"/api/v1/tournaments/{new_tournament(club, 'swiss', 2).pk}/standings/"

    asked = client.options(path, headers={"Access-Control-Request-Method": "GET"})
    first = client.get(path)
    again = client.get(path, headers={"If-None-Match": first["ETag"]})

    assert [(x.status_code, x[ORIGIN]) for x in (asked, first, again)] == [
        (204, "*"),
        (200, "*"),
        (304, "*"),
    ]
    assert "ETag" in first["Access-Control-Expose-Headers"]
    assert "If-None-Match" in asked["Access-Control-Allow-Headers"]
    assert "Authorization" not in asked["Access-Control-Allow-Headers"]


def test_it_gets_no_write_no_page_and_nothing_that_took_a_login(club, client, member):
    path = f"/api/v1/clubs/{club.slug}/"
    answers = [
        client.options(path, headers={"Access-Control-Request-Method": "PATCH"}),
        client.patch(path),
        client.get(f"/clubs/{club.slug}/"),
        Api(member).client.get(path),
    ]
    client.force_login(member)

    assert [ORIGIN in each for each in [*answers, client.get(path)]] == [False] * 5
