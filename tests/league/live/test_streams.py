import json
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from tests.support.server import PATIENCE
from tests.support.site import Site


@contextmanager
def watching(server, path, query="", **headers):
    """Yields a function that waits for the next event's data, or gives None at the stream's end."""
    url = f"{server.url}/api/v1/{path}events/{query}"
    headers = {"Accept": "text/event-stream", **headers}
    with httpx.stream("GET", url, headers=headers, timeout=PATIENCE, trust_env=False) as response:
        assert response.headers["content-type"] == "text/event-stream"
        data = (line for line in response.iter_lines() if line.startswith("data: "))
        yield lambda: json.loads(next(data, "data: null").removeprefix("data: "))


@pytest.fixture(scope="module")
def site(new_module_server):
    return Site(new_module_server().init().start())


def test_a_stream_gives_the_present_state_and_then_each_change(site):
    cup = site.tournament(entries=2)
    (match,) = site.draw(cup)["matches"]

    with (
        watching(site.server, cup) as tournament,
        watching(site.server, f"matches/{match['id']}/") as table,
    ):
        before = tournament()
        assert table() == {"match": match["id"], "version": match["version"], "seq": None}

        finished = site.report(match, totals=[1, 0])

        assert table()["version"] == finished["version"]
        assert tournament() == before | {"version": before["version"] + 1}


def test_the_standings_sleep_through_a_hand_and_wake_for_the_result(site):
    cup = site.tournament(entries=2, game="domino")
    (match,) = site.draw(cup)["matches"]

    with (
        watching(site.server, cup) as everything,
        watching(site.server, cup, "?only=standings") as standings,
    ):
        assert everything() == standings()
        playing = site.report(match, hands=[{"pips": [0, 23]}])
        assert everything()["version"] == site.call("GET", cup)["version"]

        site.report(match | playing, totals=[20, 100])

        assert standings()["version"] == site.call("GET", cup)["version"]


@pytest.mark.slow
def test_a_change_at_the_command_line_reaches_the_watchers(site, tmp_path):
    cup = site.tournament()
    (tmp_path / "entries.txt").write_text("Ada\nMei\n")

    with watching(site.server, cup) as next_event:
        before = next_event()
        site.server.run(
            "import", "entries", tmp_path / "entries.txt", "--tournament", before["tournament"]
        )

        assert next_event()["version"] > before["version"]


def test_a_stream_is_only_for_those_who_may_see_its_subject(site):
    cup = site.tournament(visibility="members")
    path, accept = f"/api/v1/{cup}events/", {"Accept": "text/event-stream"}

    assert site.server.get(path, headers=accept).json()["code"] == "not_found"
    assert site.server.get(path, headers=site.headers | {"Host": "other.test"}).status_code == 400
    with watching(site.server, cup, **site.headers) as next_event:
        assert next_event()["version"] == site.call("GET", cup)["version"]


@pytest.mark.slow
def test_changes_cross_processes_and_streams_end_when_a_server_stops(
    new_server, postgres_url, redis_env
):
    env = {"DATABASE_URL": postgres_url, **redis_env}
    site = Site(new_server(env=env).init().start())
    other = new_server(env=env).start()
    cup = site.tournament()

    with ExitStack() as stack:
        next_event = stack.enter_context(watching(other, cup))
        before = next_event()
        site.call("PATCH", cup, {"name": "Renamed"})
        assert next_event()["version"] == before["version"] + 1

        assert other.stop() == 0
        assert next_event() is None
        assert "Traceback" not in other.output
