"""A scaled-out site goes on taking moves while its Redis is silent or refuses to store anything."""

import signal
import time
from contextlib import contextmanager
from statistics import median

import httpx
import pytest
import redis

from tests.support.server import PATIENCE, wait_until
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

MATCHES = 6
FRIENDLY = {"game": "domino", "opponents": ["random"], "settings": {"bot_delay_seconds": 0}}
# This computer's own requests are not counted in the cache, as a visitor's are.
VISITOR = {"X-Forwarded-For": "192.0.2.1"}
# These only tell a site that waits for Redis from one that doesn't, however slow the machine.
USUALLY_SECONDS, AT_WORST_SECONDS = 1, 10


@contextmanager
def paused(server):
    server.process.popen.send_signal(signal.SIGSTOP)
    yield
    server.process.popen.send_signal(signal.SIGCONT)


@contextmanager
def full(server):
    with redis.Redis.from_url(server.url) as client:
        client.config_set("maxmemory", 1)
        with pytest.raises(redis.ResponseError, match="maxmemory"):
            client.set("one more", 1)
        yield
        client.config_set("maxmemory", 0)


def test_moves_are_taken_and_pages_served_and_then_the_bots_catch_up(
    new_server, postgres_url, own_redis
):
    server = new_server(empty=True, env={"DATABASE_URL": postgres_url, "REDIS_URL": own_redis.url})
    others = [server.spawn("worker"), server.spawn("beat")]
    site = Site(server.start().init())
    cup = site.tournament(entries=2, visibility="public")
    matches = [site.call("POST", f"{CLUB}friendlies/", FRIENDLY)["id"] for _ in range(MATCHES)]
    pages = [f"/api/v1/{cup}standings/", f"/{cup}", "/accounts/login/"]

    def our_turns():
        """Only the worker moves the bots, so this needs Redis."""
        plays = {match: site.call("GET", f"matches/{match}/play/") for match in matches}
        return all(play["legal_moves"] for play in plays.values()) and plays

    def seconds_for(method, path, **options):
        began = time.monotonic()
        answer = phone.request(method, path, **options)
        assert answer.status_code == 200, answer.text
        return time.monotonic() - began

    def move(match, play):
        body = {"seq": play["seq"], "move": play["legal_moves"][0]}
        path = f"/api/v1/matches/{match}/moves/"
        return seconds_for("POST", path, json=body, headers=site.headers)

    phone = httpx.Client(base_url=server.url, headers=VISITOR, timeout=PATIENCE, trust_env=False)
    with phone:
        # Without the visitor's header, it is the move itself that finds Redis silent.
        for outage, headers in [(paused, {}), (full, VISITOR), (paused, VISITOR)]:
            phone.headers = headers
            plays = wait_until(lambda: time.sleep(0.3) or our_turns(), "the bots' moves")
            with outage(own_redis):
                moves = [move(match, play) for match, play in plays.items()]
                views = [seconds_for("GET", page) for page in pages * 2]
                time.sleep(2)  # so that the worker and beat meet it too

            assert max(median(moves), median(views)) < USUALLY_SECONDS, outage
            assert max(moves + views) < AT_WORST_SECONDS, outage
    wait_until(lambda: time.sleep(0.3) or our_turns(), "the bots' moves")

    assert [process.popen.poll() for process in others] == [None, None]
    assert "Redis failed" in server.output
    assert "Traceback" not in server.output
