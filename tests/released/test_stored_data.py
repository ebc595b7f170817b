"""What a release stored opens whole in every later version, and play goes on."""

import json
import sys
from datetime import UTC, datetime, timedelta

import pytest

from league.services.backups.writing import LEFT_EMPTY
from tests.released.stored import (
    HERE,
    RELEASES,
    club_export_columns,
    csv_rows,
    losses,
    manifest_of,
    tables_in,
    tables_of,
    unpack_database,
)
from tests.support.server import wait_until
from tests.support.site import Site
from tests.support.sweeps import sweep

# The first sample of all has only the demo club, with a game of each kind in progress.
DEMO_ONLY = "0.1.0"
THAT_EVENING, YEARS_LATER = timedelta(minutes=10), timedelta(days=3653)


@pytest.mark.parametrize("name", [name for name in RELEASES if name != DEMO_ONLY])
def test_every_table_has_rows(name):
    tables = tables_in(RELEASES[name] / "backup.zip")

    assert len(tables) >= len(tables_in(RELEASES[DEMO_ONLY] / "backup.zip"))
    assert [table for table, rows in tables.items() if not rows and table not in LEFT_EMPTY] == []


@pytest.mark.parametrize("name", sweep(RELEASES, quick=lambda name: name != DEMO_ONLY))
@pytest.mark.parametrize(
    ("source", "database", "when"),
    [
        pytest.param("database", "sqlite", THAT_EVENING, id="its database"),
        pytest.param(
            "backup",
            "sqlite",
            YEARS_LATER,
            id="its backup in SQLite, years later",
            marks=pytest.mark.slow,
        ),
        pytest.param(
            "backup",
            "postgresql",
            THAT_EVENING,
            id="its backup in PostgreSQL",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_release_opens_whole_and_plays_on(name, source, database, when, new_server, request):
    """One server goes through all the steps, because each start takes seconds."""
    release = RELEASES[name]
    expected = json.loads((release / "expected.json").read_text("utf-8"))
    written_at = datetime.fromisoformat(manifest_of(release / "backup.zip")["written_at"])
    env = {
        "SECONDS_AHEAD": str((written_at + when - datetime.now(UTC)).total_seconds()),
        "CLUBNIGHT_SECRET_KEY": expected.get("secret_key", ""),
    }
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    program = (sys.executable, str(HERE / "other_day.py"))
    server = new_server(empty=True, env=env, program=program)
    if source == "database":
        unpack_database(release, server)
    else:
        server.run("restore", release / "backup.zip")

    require_all_of(tables_in(release / "backup.zip"), tables_of(server), "tables")
    site = Site(server.start())
    site.headers = expected.get("headers", site.headers)
    check_what_was_published(site, expected)
    if name != DEMO_ONLY:
        check_links(site, expected, have_run_out=when == YEARS_LATER)
        finish_the_round(site, expected)
    for match in expected["in_progress"].values():
        assert play_on(site, match, moves=3) > 0
    if name != DEMO_ONLY:
        finish_the_online_round(site, expected)
    if "best_of" in expected:  # what 0.1.0 didn't have
        finish_the_best_of(site, expected["best_of"])
        confirm_the_card(site, expected["reported_card"])
        give_up_a_place(site, *expected["signups"])
    server.run("verify")


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ({"rows": [{"a": 1, "b": 2}], "more": []}, []),
        ({"rows": [{"a": 2}]}, ["site.rows[0].a was 1, and is 2"]),
        ({"rows": [{"b": 1}]}, ["site.rows[0].a is gone"]),
        ({"rows": []}, ["site.rows had 1 items, and has 0"]),
        ({}, ["site.rows is gone"]),
    ],
)
def test_each_kind_of_loss_is_noticed(now, found):
    assert list(losses({"rows": [{"a": 1}]}, now, "site")) == found


def require_all_of(then, now, place):
    found = list(losses(then, now, place))
    assert not found, "\n".join(found[:20])


def check_what_was_published(site, expected):
    for path, then in expected["replies"].items():
        require_all_of(then, site.call("GET", path), path)
    for path, then in expected.get("files", {}).items():
        require_all_of(then, csv_rows(site, path), path)
    for club, then in expected.get("club_exports", {}).items():
        require_all_of(then, club_export_columns(site, club), f"{club}data/")


def check_links(site, expected, *, have_run_out):
    """As a stranger with a phone. Passes and invitations last only so long."""

    def opens(link):
        return site.server.get(link, follow_redirects=True).status_code == 200

    assert [link for link in expected["links"] if not opens(link)] == []
    for link in expected["short_lived_links"]:
        assert opens(link) != have_run_out, link
    as_a_scorer = site.server.get(f"/api/v1/passes/{expected['pass']}/matches/")
    assert as_a_scorer.status_code == (404 if have_run_out else 200)


def finish_the_round(site, expected):
    """The organiser settles the dispute, both sides of the last table use their slips."""
    disputed = f"matches/{expected['disputed']}/"
    reports = site.call("GET", f"{disputed}reports/")["results"]
    assert sorted(each["sheet"]["totals"] for each in reports) == [[3, 5], [5, 3]]
    site.report(site.call("GET", disputed), totals=[5, 4])
    assert [side["place"] for side in site.call("GET", disputed)["sides"]] == [1, 2]

    for slip in (f"/api/v1/slips/{code}/" for code in expected["codes"]):
        match = site.server.get(slip).raise_for_status().json()["match"]
        sheet = {"version": match["version"], "totals": [1, 6]}
        site.server.request("PUT", slip, json=sheet).raise_for_status()
    assert site.draw(expected["night"])["number"] == 2


def finish_the_online_round(site, expected):
    match = expected["in_progress"]["cup"]
    play_on(site, match, moves=500)
    assert site.call("GET", f"matches/{match}/")["status"] == "finished"

    def is_drawn():
        rounds = site.call("GET", f"{expected['online_cup']}rounds/")["results"]
        return any(each["number"] == 2 and each["published_at"] for each in rounds)

    wait_until(is_drawn, "the next round to draw itself")


def finish_the_best_of(site, final):
    (second_game,) = site.listed(f"{final}matches/?status=ready")
    site.report(second_game, totals=[5, 3])
    assert [each["score"] for each in site.listed(f"{final}fixtures/")] == [[2, 0]]
    assert site.call("GET", final)["status"] == "finished"


def confirm_the_card(site, fixture):
    card = site.call("GET", f"fixtures/{fixture}/card/")
    assert card["status"] == "reported"
    seen = {"version": card["version"], "revision": card["revision"]}
    assert site.call("POST", f"fixtures/{fixture}/agree/", seen)["score"] == [3, 0]


def give_up_a_place(site, accepted, waiting):
    assert site.call("GET", f"signups/{waiting}/")["status"] == "waiting"
    site.server.request("DELETE", f"/api/v1/signups/{accepted}/").raise_for_status()
    assert site.call("GET", f"signups/{waiting}/")["status"] == "accepted"


def play_on(site, match, moves):
    """Returns how many moves were made, which is fewer if the game ends first."""

    def once_the_bot_is_done():
        now = site.call("GET", f"matches/{match}/play/")
        return (now["legal_moves"] or now["status"] == "finished") and now

    for made in range(moves):
        now = wait_until(once_the_bot_is_done, "the bot's answer")
        if not now["legal_moves"]:
            return made
        move = {"seq": now["seq"], "move": now["legal_moves"][-1]}
        assert site.call("POST", f"matches/{match}/moves/", move)["seq"] > now["seq"]
    return moves
