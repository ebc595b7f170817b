import asyncio
import json
import logging
import socket

import pytest

from league.config.cache import ForgivingRedisCache
from league.config.logs import JsonLines, RoutesForPaths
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
    monkeypatch.setattr("league.server.middleware.time.time", lambda: 6015.0)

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


def test_a_failure_is_logged_as_json_under_its_route_and_not_its_secret_path(client, db):
    request = client.get("/setup/very-secret/").wsgi_request
    record = logging.makeLogRecord(
        {"msg": "Failed: %s", "args": (request.path,), "request": request}
    )

    RoutesForPaths().filter(record)

    message = json.loads(JsonLines().format(record))["message"]
    assert message.startswith("Failed: /setup/<")
    assert "very-secret" not in message


def test_without_redis_the_cache_is_merely_empty():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        cache = ForgivingRedisCache(f"redis://127.0.0.1:{ours.getsockname()[1]}", {})

        assert cache.get_or_set("standings", "rebuilt") == "rebuilt"
        assert cache.incr("requests") == 1
        assert cache.set_many({"table": 1}) == ["table"]
        assert (cache.get_many(["table"]), cache.has_key("table")) == ({}, False)
        assert (cache.touch("table"), cache.delete("table")) == (False, False)
        assert cache.delete_many(["table"]) is None


def test_clearing_the_cache_leaves_other_keys_in_redis(redis_env):
    url, prefix = redis_env["REDIS_URL"], redis_env["CLUBNIGHT_REDIS_PREFIX"]
    ours, theirs = (ForgivingRedisCache(url, {"KEY_PREFIX": f"{prefix}{end}"}) for end in "ab")
    ours.set("key", 1)
    theirs.set("key", 2)

    ours.clear()

    assert (ours.get("key"), theirs.get("key")) == (None, 2)
