"""People who act at the same moment, on a real server and each database."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.site import Site

TRIES = 8


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def site(request, new_server):
    env = (
        {"DATABASE_URL": request.getfixturevalue("postgres_url")}
        if request.param == "postgresql"
        else {}
    )
    return Site(new_server(env=env).init().start())


@pytest.mark.slow
def test_the_same_draw_or_different_sheets_give_one_success_and_one_conflict(site):
    def at_once(method, path, *bodies):
        with ThreadPoolExecutor() as pool:
            responses = pool.map(lambda body: site.send(method, path, body), bodies)
        return sorted(responses, key=lambda response: response.status_code)

    cup = site.tournament("round_robin", 2, settings={"cycles": TRIES})
    for number in range(1, TRIES + 1):
        drawn, refused = at_once("POST", f"{cup}rounds/", {"publish": True}, {"publish": True})
        assert (drawn.status_code, refused.status_code, drawn.json()["number"]) == (
            201,
            409,
            number,
        )

        (match,) = drawn.json()["matches"]
        sheets = [{"version": match["version"], "totals": totals} for totals in ([1, 0], [0, 1])]
        confirmed, refused = at_once("PUT", f"matches/{match['id']}/scoresheet/", *sheets)
        assert (confirmed.status_code, refused.status_code) == (200, 409)
        assert site.call("GET", f"matches/{match['id']}/") == confirmed.json()

    assert sum(line["points"] for line in site.call("GET", f"{cup}standings/")["results"]) == TRIES


def test_forty_signups_at_once_for_sixteen_places_accept_exactly_sixteen(site):
    cup = site.tournament(signup={"open": True, "limit": 16})
    start = Barrier(40)

    def sign_up(number):
        start.wait()
        body = {"names": [f"Visitor {number}"]}
        return site.server.request("POST", f"/api/v1/{cup}signups/", json=body)

    def cancel(made):
        return site.server.request("DELETE", f"/api/v1/signups/{made['token']}/").status_code

    with ThreadPoolExecutor(40) as pool:
        responses = list(pool.map(sign_up, range(40)))
        assert [each.status_code for each in responses] == [201] * 40
        made = [each.json() for each in responses]
        assert Counter(each["status"] for each in made) == {"accepted": 16, "waiting": 24}
        assert site.call("GET", f"{cup}entries/")["count"] == 16

        leaving = [each for each in made if each["status"] == "accepted"][:8]
        assert list(pool.map(cancel, leaving * 2)) == [204] * 16

    now = Counter(each["status"] for each in site.call("GET", f"{cup}signups/")["results"])
    assert now == {"accepted": 16, "waiting": 16, "cancelled": 8}
    assert site.call("GET", f"{cup}entries/")["count"] == 16


@pytest.mark.slow
def test_the_sign_ticks_off_someone_who_is_being_moved_to_another_section(site):
    cup = site.tournament("round_robin", 6)
    entries = [each["id"] for each in site.listed(f"{cup}entries/")]
    for rating, entry in enumerate(entries, 1500):
        site.call("PATCH", f"entries/{entry}/", {"rating": rating})
    site.call("POST", f"{cup}sections/", {"count": 2})
    sign = f"/api/v1{site.call('GET', f'{cup}door/sign/')['path']}"

    def move_to_and_fro():
        for letter in "AB" * TRIES * 2:
            site.call("PUT", f"entries/{entries[0]}/section/", {"section": letter})

    answers = set()
    with ThreadPoolExecutor() as pool:
        moving = pool.submit(move_to_and_fro)
        while not moving.done():
            tap = site.server.request("POST", sign, json={"line": f"entry-{entries[0]}"})
            answers.add(tap.status_code)
        moving.result()

    assert answers == {204}
