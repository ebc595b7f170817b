"""Online play under a real `clubnight serve`, with its own workers and beat."""

import random
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime
from pathlib import Path

import httpx
import pytest

from gameplugins.registry import registry
from tests.support.server import OWNER, PATIENCE, wait_until

CLUB = "clubs/double-six"
SHORT = {
    "domino": {"max_hands": 1},
    "fives-and-threes": {"target": 5},
    "kerno": {"cards_to_end": 2},
    "roll-six-again-1": {"timer": 1, "throw_gap": 0.25, "deck": "3"},
    "roll-six-again-2": {"timer": 1, "throw_gap": 0.25, "deck": "3"},
}
GAMES = [key for key, game in registry().games.items() if game.play]
QUICK = {"turn_seconds": 1, "bot_delay_seconds": 0}


class Owner:
    """The club's owner, who also plays."""

    def __init__(self, server):
        self.server = server.init().start()
        self.token = server.run("token", OWNER).stdout.strip()
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1/",
            headers={"Authorization": f"Bearer {self.token}"},
            timeout=PATIENCE,
            trust_env=False,
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, body=None):
        response = self.http.post(path, json=body or {})
        assert response.is_success, response.text
        return response.json()

    def bracket(self, game, entries):
        stages = [{"format": "single_elimination", "settings": {}}]
        fields = {"name": "Cup", "game": game, "options": SHORT.get(game, {}), "stages": stages}
        cup = self.post(f"{CLUB}/tournaments/", fields | QUICK | {"mode": "online"})["id"]
        self.post(f"tournaments/{cup}/entries/", entries)
        return cup, self.post(f"tournaments/{cup}/rounds/", {"publish": True})["matches"]

    def practice(self, **settings):
        body = {"game": "domino", "options": {"target": 1000}, "opponents": ["random"]}
        return self.post(f"{CLUB}/friendlies/", body | {"settings": QUICK | settings})["id"]

    def my_turn(self, match):
        """The play once there is a move to make, or None if the match has ended."""
        while not (play := self.get(f"matches/{match}/play/"))["legal_moves"]:
            if play["status"] != "running":
                return None
            time.sleep(0.2)
        return play

    def move(self, match, play):
        body = {"seq": play["seq"], "move": play["legal_moves"][0]}
        return self.http.post(f"matches/{match}/moves/", json=body)

    def logged(self):
        """Who made each move, by match and `seq`."""
        with closing(sqlite3.connect(self.server.data / "clubnight.sqlite3")) as database:
            rows = database.execute(
                "SELECT match_id, m.seq, origin FROM league_move m"
                " JOIN league_playstate play ON play.id = m.play_id"
            )
            return {(match, seq): origin for match, seq, origin in rows}

    def verify(self):
        report = self.server.run("verify").stdout
        assert re.search(r"Online matches: [1-9]\d* agree, 0 differ, 0 not", report)
        assert "Traceback" not in self.server.output


@pytest.fixture(scope="module")
def owner(new_module_server):
    owner = Owner(new_module_server())
    with owner.http:
        yield owner
    print(owner.server.output)


@pytest.mark.slow
def test_brackets_of_every_game_finish_by_themselves_also_when_a_person_never_moves(owner):
    me = owner.get("me/")["players"][0]["id"]
    cups, mine = [], []
    for game in GAMES:
        bot = {"bot": next(iter(registry().get(game).play.bots))}
        cup, matches = owner.bracket(game, [{"players": [me]}, *[bot] * 7])
        mine += [m["id"] for m in matches if me in m["sides"][0]["players"]]
        owner.post(f"matches/{mine[-1]}/check-in/")
        cups += [cup, owner.bracket(game, [bot] * 8)[0]]

    def all_finished():
        time.sleep(0.5)
        # Timeout moves can win a short match, and then there is another to sit out.
        for waiting in owner.get("me/matches/")["results"]:
            if waiting["lobby"]["open"]:
                owner.post(f"matches/{waiting['match']['id']}/check-in/")
        return all(owner.get(f"tournaments/{cup}/")["status"] == "finished" for cup in cups)

    wait_until(all_finished, "the brackets", 3 * PATIENCE)

    origins = owner.logged()
    for match in mine:
        made = {origin for (each, _seq), origin in origins.items() if each == match}
        assert "timeout" in made
        assert "player" not in made


@pytest.mark.slow
def test_a_move_raced_against_its_timeout_applies_exactly_one_of_them(owner):
    tables, races = 20, 10

    def race(table):
        chance, match, outcomes = random.Random(table), owner.practice(), {}
        while len(outcomes) < races:
            if (play := owner.my_turn(match)) is None:
                match = owner.practice()
                continue
            # From well before to well after, so that both win however busy the machine is.
            off = chance.choice([-0.6, 0.6, *[chance.uniform(-0.04, 0.04)] * 6])
            due = datetime.fromisoformat(play["deadline"]).timestamp()
            time.sleep(max(0, due + off - time.time()))
            outcomes[match, play["seq"]] = owner.move(match, play).status_code
        owner.http.post(f"matches/{match}/call-off/")
        return outcomes

    with ThreadPoolExecutor(tables) as pool:
        outcomes = {
            key: each for table in pool.map(race, range(tables)) for key, each in table.items()
        }

    logged = owner.logged()
    assert len(outcomes) == 200
    assert {(status, logged[key]) for key, status in outcomes.items()} == {
        (200, "player"),
        (409, "timeout"),
    }


@pytest.mark.slow
def test_resignations_and_rematches_that_are_sent_at_once_count_once(owner):
    match = owner.post(f"{CLUB}/friendlies/", {"game": "domino", "settings": QUICK})["id"]

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(owner.post, [f"matches/{match}/resign/"] * 4))
        rematches = list(pool.map(owner.post, [f"matches/{match}/rematch/"] * 4))

    told = owner.get(f"matches/{match}/play/")["host_events"]
    assert [each["cause"] for each in told].count("resigned") == 1
    (again,) = {each["id"] for each in rematches}
    owner.post(f"matches/{again}/call-off/")


@pytest.mark.slow
def test_the_example_script_plays_a_match(owner, tmp_path):
    page = Path(__file__).parents[4].joinpath("docs/reference/api.md").read_text(encoding="utf-8")
    script = tmp_path / "play.py"
    script.write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")

    result = subprocess.run(
        [sys.executable, script, owner.server.url, "double-six", owner.token],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=owner.server.env | {"no_proxy": "*"},
    )

    assert re.search(r"^Place 1: .+ with \d+$", result.stdout, re.MULTILINE), result.stderr


@pytest.mark.slow
def test_a_killed_server_loses_no_acknowledged_move_and_play_goes_on(owner):
    matches = [owner.practice(turn_seconds=60) for _table in range(4)]
    acknowledged = []

    def play_until_killed(match):
        try:
            while play := owner.my_turn(match):
                if owner.move(match, play).is_success:
                    acknowledged.append((match, play["seq"]))
        except httpx.TransportError:
            return

    with ThreadPoolExecutor(len(matches)) as pool:
        playing = [pool.submit(play_until_killed, match) for match in matches]
        try:
            wait_until(lambda: len(acknowledged) >= 20, "some moves")
        finally:
            owner.server.kill()
    assert [each.result() for each in playing] == [None] * len(matches)
    assert "Traceback" not in owner.server.output
    owner.server.restart()

    logged = owner.logged()
    assert {logged.get(key) for key in acknowledged} == {"player"}
    for match in matches * 2:
        assert owner.move(match, owner.my_turn(match)).is_success
    owner.verify()
