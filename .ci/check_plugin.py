"""Plays a tournament of the example game on a Clubnight that has it installed as a package."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.support.server import Server, wait_until
from tests.support.site import Site

CUCUMBER = {"game": "cucumber", "options": {"target": 10}}


def play_at_tables(site: Site) -> None:
    cup = site.tournament("round_robin", 4, **CUCUMBER)
    for _round in range(3):
        for match in site.draw(cup)["matches"]:
            first, second = (side["name"] for side in match["sides"])
            site.report(match, hands=[{"points": [0, 11] if first < second else [11, 0]}])
    standings = site.call("GET", f"{cup}standings/")["results"]
    assert [(line["name"], line["points"]) for line in standings[:2]] == [("P1", 3), ("P2", 2)]


def play_online(site: Site) -> None:
    cup = site.tournament("single_elimination", mode="online", bot_delay_seconds=0, **CUCUMBER)
    site.call("POST", f"{cup}entries/", [{"bot": "careful"}, {"bot": "random"}] * 2)
    site.draw(cup)
    wait_until(lambda: site.call("GET", cup)["status"] == "finished", "the bots' final")
    site.server.run("verify")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Server(Path(folder, "data"), program=sys.argv[1:])) as server,
    ):
        club = Site(server.init().start())
        play_at_tables(club)
        play_online(club)
    print("The example game played a tournament at tables, and one online.")
