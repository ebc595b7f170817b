import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, get_commands
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from league.cli import run
from league.server.database import prepare_for_command

COMMANDS = sorted(name.replace("_", "-") for name, app in get_commands().items() if app == "league")


def test_the_help_lists_every_command_as_it_is_typed(capsys):
    assert run(["--help"]) == 0

    lines = capsys.readouterr().out.splitlines()
    listed = [line.split(maxsplit=1) for line in lines if line.startswith("  ")]
    assert [name for name, _summary in listed] == COMMANDS


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_of_its_own(capsys, name):
    with pytest.raises(SystemExit, match="0"):
        run([name, "--help"])

    assert capsys.readouterr().out.startswith(f"usage: clubnight {name} ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sevre"], 'Did you mean "serve"?'),
        (["xyzzy"], "clubnight --help"),
        (["serve", "--port", "70000"], "A port is a number from 0 to 65535."),
        (["serve", "--prot", "80"], "unrecognized arguments: --prot"),
    ],
)
def test_a_mistyped_command_line_gets_a_plain_message(capsys, arguments, message):
    assert run(arguments) == 2
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("name", ["worker", "beat"])
def test_a_separate_worker_or_beat_is_refused_without_redis(capsys, settings, name):
    settings.REDIS_URL = ""

    assert run([name]) == 1
    assert "needs REDIS_URL" in capsys.readouterr().err


@pytest.mark.slow
def test_output_is_utf8_whatever_the_code_page(new_server):
    site = new_server(env={"PYTHONIOENCODING": "cp1252"})

    assert '"Łódź"' in site.run("Łódź", check=False).stderr


@pytest.mark.slow
def test_a_command_makes_the_database_if_the_folder_is_empty(new_server):
    site = new_server(empty=True).init(club="Double Six")

    with closing(sqlite3.connect(site.data / "clubnight.sqlite3")) as database:
        assert database.execute("SELECT slug FROM league_club").fetchall() == [("double-six",)]


@pytest.mark.slow
def test_a_damaged_database_gets_a_plain_message(new_server):
    site = new_server()
    (site.data / "clubnight.sqlite3").write_text("This was once a database. " * 100)

    result = site.run("serve", "--port", 0, check=False)

    assert result.returncode == 1
    assert result.stderr == "Clubnight cannot use its database: file is not a database\n"


def test_data_from_a_newer_version_is_refused(db):
    MigrationRecorder(connection).record_applied("league", "9999_next")

    with pytest.raises(CommandError, match="newer version"):
        prepare_for_command()
