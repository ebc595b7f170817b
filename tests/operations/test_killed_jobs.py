"""A real server is killed in the middle of a job, and started again."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.league.web.imports.test_import_pages import Fields
from tests.support.server import OWNER, PASSWORD, browser_for, signed_in, wait_until
from tests.support.site import CLUB

pytestmark = pytest.mark.slow

# Holds the first import at its last moment: all is written, and nothing is committed.
HELD_BEFORE_THE_COMMIT = """
import os, sys, time, django
os.environ["DJANGO_SETTINGS_MODULE"] = "league.config.settings"
django.setup()
from league.cli import main
from league.services.jobs import importing

def end_step(job, status, outcome, end=importing.end_step):
    end(job, status, outcome)
    if status == "done" and job.attempts == 0:
        print("Held")
        time.sleep(600)

importing.end_step = end_step
main()
"""


def stored(server, query):
    with closing(sqlite3.connect(server.data / "clubnight.sqlite3")) as database:
        return database.execute(query).fetchall()


def count(server, table):
    return stored(server, f"SELECT count(*) FROM league_{table}")[0][0]


def progress_at(browser, address):
    time.sleep(0.2)  # asking without a pause would slow the job down
    return browser.get(address, headers={"X-Progress": "1"}).json()


def outcome_at(browser, address):
    wait_until(lambda: progress_at(browser, address)["state"] == "ended")
    return browser.get(address)


def test_an_import_that_is_killed_leaves_nothing_and_is_applied_once_after_a_restart(new_server):
    server = new_server().init()
    server.program = (server.program[0], "-c", HELD_BEFORE_THE_COMMIT)
    server.start()
    names = "Name,Email\n" + "".join(f"Member {n},member{n}@example.org\n" for n in range(700))
    page = f"/{CLUB}players/import/"
    with signed_in(server) as browser:
        browser.post(page, data={"text": names})
        ((job,),) = stored(server, "SELECT id FROM league_job")
        address = f"{page}?job={job}"
        preview = outcome_at(browser, address)
        assert "of 700" in preview.text
        pressed = Fields(preview).values | {"import": "yes"}
        assert "<progress" in browser.post(page, data=pressed).text
        server.process.wait_for("Held")
        assert progress_at(browser, address)["state"] == "running"

        server.kill()
        assert count(server, "player") == 1
        server.restart()

        assert "New players: 700." in outcome_at(browser, address).text
    assert count(server, "player") == 701
    assert stored(server, "SELECT attempts, length(upload) FROM league_job") == [(2, 0)]


def test_a_demo_that_is_killed_leaves_nothing_and_is_whole_after_a_restart(new_server):
    server = new_server().start()
    form = {"club": "Double Six", "name": "Wim", "email": OWNER, "password": PASSWORD}
    with browser_for(server, server.setup_link) as browser:
        assert "<progress" in browser.post(server.setup_link, data=form | {"demo": "yes"}).text
        wait_until(lambda: progress_at(browser, "/demo/")["done"])
        browser.post(f"/{CLUB}players/", data={"names": "Noor Bakker"})

        server.kill()
        assert [count(server, each) for each in ("club", "player", "match")] == [1, 2, 0]
        server.restart()

        assert "Lantern Cup" in outcome_at(browser, "/demo/").text
    assert [count(server, each) for each in ("club", "player", "tournament")] == [2, 34, 12]
    assert "No differences" in server.run("verify").stdout
