"""A scaled-out site loses a worker, a web process and its Redis while 100 timed matches run."""

import random
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import psycopg
import pytest

from tests.support.server import PATIENCE, wait_until
from tests.support.site import CLUB, Site

pytestmark = pytest.mark.slow

MATCHES, CLIENTS, TYPED = 100, 4, 20
AT_ONCE = 12  # for each client, as one player may have only 50 friendlies open
FRIENDLY = {
    "game": "domino",
    "opponents": ["random"],
    "options": {"max_hands": 1},
    "settings": {"turn_seconds": 8, "bot_delay_seconds": 0, "after_timeouts": "bot"},
}


class Phone:
    """Tries the other web process, with the same key, until it gets an answer."""

    def __init__(self, servers, headers):
        self.urls = [f"{server.url}/api/v1/" for server in servers]
        self.http = httpx.Client(headers=headers, timeout=PATIENCE, trust_env=False)

    def send(self, method, path, body=None, key=None):
        for _attempt in range(4):
            self.urls.reverse()
            headers = {"Idempotency-Key": key} if key else {}
            try:
                response = self.http.request(
                    method, self.urls[0] + path, json=body, headers=headers
                )
            except httpx.TransportError:
                continue
            assert response.status_code < 500, response.text
            return response
        raise AssertionError("No web process answers.")


def play(phone, number, typed, acknowledged, give_up):
    """Starts its share of the matches and plays them out, now and then letting a turn run out."""
    rng, running, typed = random.Random(number), [], list(typed)
    to_start = list(range(MATCHES // CLIENTS))
    while (running or to_start or typed) and not give_up.is_set():
        while to_start and len(running) < AT_ONCE:
            made = phone.send(
                "POST", f"{CLUB}friendlies/", FRIENDLY, f"{number}:{to_start.pop()}"
            ).json()
            running.append(made["id"])
        if typed:
            match = typed.pop()
            sheet = {"version": match["version"], "totals": [match["id"], 0]}
            assert phone.send("PUT", f"matches/{match['id']}/scoresheet/", sheet).is_success
        for match in list(running):
            now = phone.send("GET", f"matches/{match}/play/").json()
            if not now["to_move"]:
                running.remove(match)
            elif now["legal_moves"] and (match + now["seq"]) % 13:
                body = {"seq": now["seq"], "move": rng.choice(now["legal_moves"])}
                if phone.send("POST", f"matches/{match}/moves/", body, str(now["seq"])).is_success:
                    acknowledged.append((match, body["seq"], body["move"]))
        give_up.wait(0.1)
    phone.http.close()


def test_every_acknowledged_move_and_result_is_there_once(new_server, postgres_url, own_redis):
    env = {
        "DATABASE_URL": postgres_url,
        "REDIS_URL": own_redis.url,
        "CLUBNIGHT_SECRET_KEY": "k" * 50,
    }
    web = [new_server(empty=True, env=env) for _process in range(2)]
    workers = [web[0].spawn("worker") for _process in range(2)]
    web[0].spawn("beat")
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda server: server.start(), web))
    site = Site(web[0].init())
    typed = site.draw(site.tournament(entries=2 * TYPED))["matches"]
    acknowledged, give_up = [], Event()

    with psycopg.connect(postgres_url, autocommit=True) as database, ThreadPoolExecutor() as pool:

        def count(rows):
            for client in clients:
                assert not client.done() or client.result() is None
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

        clients = [
            pool.submit(play, Phone(web, site.headers), n, typed[n::CLIENTS], acknowledged, give_up)
            for n in range(CLIENTS)
        ]
        try:
            for moves, fault in [
                (100, workers[0].kill),
                (200, web[1].kill),
                (300, own_redis.process.kill),
                (310, own_redis.start),
            ]:
                wait_until(lambda moves=moves: count("league_move") >= moves, f"{moves} moves")
                fault()
            finished = "league_match WHERE status = 'finished'"
            wait_until(lambda: count(finished) == MATCHES + TYPED, "the last match", 3 * PATIENCE)
        finally:
            give_up.set()

        stored = database.execute(
            "SELECT match_id, m.seq, move FROM league_move m JOIN league_playstate p"
            " ON p.id = play_id WHERE origin = 'player'"
        ).fetchall()
        assert count("league_move WHERE origin = 'timeout'") > 0
        assert count("league_match") == count("league_scoresheet WHERE is_confirmed")
        assert (
            count("league_scoresheet s JOIN league_match m ON m.id = match_id WHERE mode = 'table'")
            == TYPED
        )

    assert len(acknowledged) > MATCHES
    assert sorted(stored, key=lambda row: row[:2]) == sorted(acknowledged, key=lambda row: row[:2])
    web[0].run("verify")
