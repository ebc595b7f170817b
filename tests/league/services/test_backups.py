import json
import signal
import sqlite3
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from league.models import Match
from league.queries.access import SYSTEM
from league.queries.fixtures.best_of import best_of_for
from league.services.backups import UnusableBackup, daily_backup, write_backup
from league.services.backups.archive import open_backup
from league.services.backups.writing import DAILY_KEPT
from league.services.club_games import create_game
from league.services.sessions.solo_scores import record_solo_scores
from tests.support.factories import report
from tests.support.history import catch_up
from tests.support.site import Site
from tests.support.whole_club import WholeClub


def tables_in(path):
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.read(name).splitlines()]
            for name in archive.namelist()
            if name.endswith(".jsonl")
        }


def rewritten(source, target, name, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return target


@pytest.fixture(scope="module")
def backed_up(new_module_server, tmp_path_factory):
    """A site, and a backup that was written while results kept coming in."""
    site = Site(new_module_server().init().start())
    cup = site.tournament("single_elimination", 4)
    match = site.draw(cup)["matches"][0]
    file = tmp_path_factory.mktemp("backup") / "site.zip"
    written = Event()

    def keep_correcting(match):
        while not written.is_set():
            match = site.report(match, totals=[match["version"] % 2, 0.5])

    with ThreadPoolExecutor() as pool:
        play = pool.submit(keep_correcting, match)
        try:
            site.server.run("backup", file)
        finally:
            written.set()
        play.result()
    return site, cup, file


@pytest.mark.slow
def test_a_club_moves_to_postgresql_whole_and_plays_on(
    backed_up, new_server, postgres_url, tmp_path
):
    site, cup, file = backed_up
    moved = new_server(env={"DATABASE_URL": postgres_url})

    moved.run("restore", file)
    moved.run("backup", tmp_path / "again.zip")

    assert tables_in(tmp_path / "again.zip") == tables_in(file)
    assert len(tables_in(file)["scoresheet.jsonl"]) > 1
    there = Site(moved.start())
    assert moved.get("/api/v1/me/", headers=site.headers).is_success
    for _match in range(2):
        there.report(there.call("GET", f"{cup}matches/?status=ready")["results"][0], totals=[1, 0])
    assert there.call("GET", cup)["status"] == "finished"


@pytest.mark.slow
def test_data_is_replaced_only_when_asked_and_a_bad_file_changes_nothing(
    backed_up, new_server, tmp_path
):
    site, _cup, file = backed_up
    other = new_server().init(club="Another")
    other.run("backup", tmp_path / "before.zip")
    lacking = rewritten(file, tmp_path / "lacking.zip", "club.jsonl", lambda rows: b"")
    newer = rewritten(
        file,
        tmp_path / "newer.zip",
        "manifest.json",
        lambda text: text.replace(b'"migration": "0', b'"migration": "9'),
    )

    for server, arguments, says in [
        (other, [file], "add --overwrite"),
        (other, [lacking, "--overwrite"], "is damaged"),
        (other, [newer, "--overwrite"], "newer version"),
        (site.server, [file, "--overwrite"], "Stop it first"),
    ]:
        refused = server.run("restore", *arguments, check=False)
        assert (refused.returncode, says in refused.stderr) == (1, True), refused.stderr

    other.run("restore", file, "--overwrite")
    other.run("backup", tmp_path / "after.zip")
    kept = max((other.data / "backups").glob("before-restore-*.zip"))
    assert tables_in(kept) == tables_in(tmp_path / "before.zip")
    assert tables_in(tmp_path / "after.zip") == tables_in(file)


@pytest.mark.slow
def test_a_club_with_every_kind_of_play_is_restored_whole_and_passes_verify(
    db, new_server, tmp_path
):
    whole, file = WholeClub(), tmp_path / "club.zip"
    report(best_of_for(whole.cup_tie).in_play, totals=[2, 1])
    solo = create_game(whole.club, name="Sjoelen", fewest_players=1, most_players=1, by=SYSTEM)
    record_solo_scores(whole.night, solo.key, {whole.ann.pk: [110, 95]}, by=SYSTEM)
    catch_up()
    write_backup(file)
    restored = new_server()

    restored.run("restore", file)
    restored.run("backup", tmp_path / "again.zip")

    tables = tables_in(file)
    assert all(tables[f"{name}.jsonl"] for name in ("fixture", "signup", "clubgame", "move"))
    assert tables_in(tmp_path / "again.zip") == tables
    verdict = restored.run("verify").stdout
    assert f"Results: {Match.objects.filter(status='finished').count()} agree" in verdict
    assert verdict.endswith("No differences.\n")


@pytest.mark.slow
def test_a_backup_is_taken_before_a_migration(new_server, tmp_path):
    behind = new_server().init()
    with closing(sqlite3.connect(behind.data / "clubnight.sqlite3")) as database, database:
        database.execute("DROP TABLE django_session")
        database.execute("DELETE FROM django_migrations WHERE app = 'sessions'")

    behind.run("backup", tmp_path / "after.zip")

    (kept,) = (behind.data / "backups").glob("before-migration-*.zip")
    assert tables_in(kept) == tables_in(tmp_path / "after.zip")


@pytest.mark.slow
def test_damage_anywhere_in_a_file_is_noticed_or_harmless(club, tmp_path):
    write_backup(tmp_path / "sound.zip")
    sound = (tmp_path / "sound.zip").read_bytes()
    broken = tmp_path / "broken.zip"
    refused = 0

    for at in range(0, len(sound), 23):
        for content in (sound[:at], sound[:at] + bytes([sound[at] ^ 0x55]) + sound[at + 1 :]):
            broken.write_bytes(content)
            try:
                with open_backup(broken):
                    assert tables_in(broken) == tables_in(tmp_path / "sound.zip")
            except UnusableBackup:
                refused += 1

    assert refused > len(sound) / 23


def test_daily_backups_rotate(club, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    (tmp_path / "backups").mkdir()
    for day in range(1, 21):
        (tmp_path / "backups" / f"daily-2020-01-{day:02}.zip").touch()

    daily_backup()
    daily_backup()

    kept = sorted((tmp_path / "backups").iterdir())
    assert (len(kept), kept[0].name) == (DAILY_KEPT, "daily-2020-01-08.zip")
    assert tables_in(kept[-1])["club.jsonl"][0][1] == "The Double Six"


# Runs the `clubnight` command, which gets a signal when it has written its first table.
SIGNALLED = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "league.config.settings"
django.setup()
from league import cli
from league.services.backups import writing
writing.write_table = lambda *table: os.kill(os.getpid(), {signal})
cli.main()
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_backup_that_is_stopped_or_killed_leaves_nothing_for_long(new_server, tmp_path):
    site = new_server()
    anothers = tmp_path / "clubnight-00000000-busy.partial"
    anothers.touch()

    for how, left in [(signal.SIGKILL, 1), (signal.SIGTERM, 0)]:
        site.program = (sys.executable, "-c", SIGNALLED.format(signal=int(how)))

        assert site.run("backup", tmp_path / f"{how}.zip", check=False).returncode != 0
        assert len(set(tmp_path.iterdir()) - {anothers}) == left
    assert anothers.exists()


def test_the_daily_round_removes_what_a_killed_backup_left(club, settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    daily_backup()
    (tmp_path / "backups" / "daily-2020-01-01.zipk3j2.partial").touch()

    daily_backup()

    assert [file.suffix for file in (tmp_path / "backups").iterdir()] == [".zip"]
