"""What a release stored opens whole in every later version, and its games play on."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.support.server import wait_until
from tests.support.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))


def holds(now, then):
    """Everything that was there still is. Later versions may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def play_on(site, match, moves):
    """Returns how many moves were made, which is fewer if the game ends first."""

    def once_the_bot_is_done():
        now = site.call("GET", f"{match}play/")
        return (now["legal_moves"] or now["status"] == "finished") and now

    for made in range(moves):
        now = wait_until(once_the_bot_is_done, "the bot's answer")
        if not now["legal_moves"]:
            return made
        move = {"seq": now["seq"], "move": now["legal_moves"][-1]}
        assert site.call("POST", f"{match}moves/", move)["seq"] > now["seq"]
    return moves


def check_and_play_on(server, release):
    site = Site(server.start())
    expected = json.loads((release / "expected.json").read_text("utf-8"))
    for path, then in expected["replies"].items():
        assert holds(site.call("GET", path), then), path

    for match in expected["in_progress"].values():
        assert play_on(site, f"matches/{match}/", moves=3) > 0
    server.run("verify")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
class TestARelease:
    def test_its_database_opens(self, release, new_server):
        server = new_server(empty=True)
        with zipfile.ZipFile(release / "database.zip") as archive:
            archive.extractall(server.data)

        check_and_play_on(server, release)

    def test_its_backup_restores_to_postgresql(self, release, new_server, postgres_url):
        server = new_server(empty=True, env={"DATABASE_URL": postgres_url})
        server.run("restore", release / "backup.zip")

        check_and_play_on(server, release)
