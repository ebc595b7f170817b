import asyncio
import json

import pytest

from league.live import streams
from tests.support.site import CLUB, Site


def test_every_answer_forbids_inline_script_other_hosts_and_framing(client, db):
    for path in ("/", "/api/v1/games/", "/nowhere/", "/static/league/icon.svg"):
        policy = client.get(path)["Content-Security-Policy"]

        assert policy.startswith("default-src 'self';")
        assert policy.endswith("frame-ancestors 'none'")
        assert "unsafe" not in policy


def test_an_address_past_its_rate_is_refused_while_others_go_on(client, db, settings, monkeypatch):
    settings.REQUESTS_A_MINUTE = 2
    monkeypatch.setattr("league.services.throttling.time.time", lambda: 6015.0)

    answers = [client.get("/api/v1/games/", REMOTE_ADDR="192.0.2.1") for _request in range(3)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert (answers[2].json()["code"], answers[2]["Retry-After"]) == ("too_many_requests", "45")
    assert client.get("/api/v1/games/", REMOTE_ADDR="192.0.2.2").status_code == 200


def test_an_address_past_its_streams_is_refused(monkeypatch):
    async def two_streams():
        sent, holding = [], asyncio.Event()

        async def django(scope, receive, send):
            holding.set()
            await asyncio.Event().wait()

        async def send(message):
            sent.append(message)

        handler = streams.Streams(django)
        scope = {"client": ("192.0.2.1", 1), "headers": [], "path": "/api/v1/matches/1/events/"}
        first = asyncio.create_task(handler(scope, None, send))
        await holding.wait()
        await handler(scope, None, send)
        first.cancel()
        return sent

    monkeypatch.setattr(streams, "MAX_STREAMS_PER_ADDRESS", 1)

    start, body = asyncio.run(two_streams())

    assert (start["status"], json.loads(body["body"])["code"]) == (429, "too_many_streams")


@pytest.mark.slow
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(new_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to stop another process's files from growing")
    site = Site(new_server().init().start())
    (match,) = site.draw(site.tournament(entries=2))["matches"]
    pid, anything = site.server.process.popen.pid, resource.RLIM_INFINITY
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, anything))

    refused = site.send("POST", f"{CLUB}players/", [{"name": "Ada"}] * 500)

    assert (refused.status_code, refused.json()["code"]) == (507, "disk_full")
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (anything, anything))
    assert site.report(match, totals=[1, 0])["status"] == "finished"
    assert site.call("GET", f"{CLUB}players/")["count"] == 3
