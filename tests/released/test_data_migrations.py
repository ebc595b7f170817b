"""A release's data comes through the migrations that later versions are bound to add."""

from textwrap import dedent

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.released.stored import RELEASES, losses, tables_in, tables_of, unpack_database

RELEASE = RELEASES["0.1.0"]
BACKUP = RELEASE / "backup.zip"

ADD = 'migrations.AddField("player", "nickname", models.CharField(max_length=200, null=True))'
FILL = 'update_players(nickname=models.F("name"))'
INDEX = 'migrations.AddIndex("player", models.Index(fields=["nickname"], name="by_nickname"))'
# Django makes a foreign key's index at the end of its migration, and so after the filling.
# Writing a row twice in a transaction is what leaves its keys to be checked.
ADD_A_KEY = (
    'migrations.AddField("player", "home", models.ForeignKey("Club", models.CASCADE, null=True))'
)
FILL_THE_KEY = 'update_players(home_id=models.F("club_id"))'
ORPHAN_ALL = 'update_players(club_id=models.F("club_id") + 999)'

IN_TURN = ([ADD, FILL], [INDEX])
ALSO_AT_ONCE = (*IN_TURN, [ADD_A_KEY, FILL_THE_KEY, FILL])
MIGRATION = """
    from django.db import migrations, models

    def update_players(**values):
        def run(apps, editor):
            apps.get_model("league", "Player").objects.update(**values)
        return migrations.RunPython(run)

    class Migration(migrations.Migration):
        dependencies = [("league", "{previous}")]
        operations = [{operations}]
"""
SETTINGS = """
    from league.config.settings import *
    MIGRATION_MODULES = {"league": "later_migrations"}
"""


@pytest.fixture
def later_version(tmp_path):
    """Gives the environment of a Clubnight that has these migrations after its own."""

    def with_migrations(*migrations):
        package = tmp_path / "later_migrations"
        package.mkdir()
        (package / "__init__.py").write_text(
            "from league import migrations\n__path__ += migrations.__path__\n"
        )
        ((_app, previous),) = MigrationLoader(None).graph.leaf_nodes("league")
        for number, operations in enumerate(migrations, start=9001):
            source = dedent(MIGRATION).format(previous=previous, operations=", ".join(operations))
            previous = f"{number}_later"
            (package / f"{previous}.py").write_text(source)
        (tmp_path / "later_settings.py").write_text(dedent(SETTINGS))
        return {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}

    return with_migrations


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request):
    is_embedded = request.param == "sqlite"
    return {} if is_embedded else {"DATABASE_URL": request.getfixturevalue("postgres_url")}


def check_whole_and_filled(server, **copied_from):
    tables = tables_of(server)
    assert list(losses(tables_in(BACKUP), tables, "tables")) == []
    for new, old in copied_from.items():
        assert [row[new] for row in tables["player"]] == [row[old] for row in tables["player"]]


@pytest.mark.slow
def test_a_backup_is_restored_through_them(new_server, later_version, either_database):
    server = new_server(empty=True, env=either_database | later_version(*IN_TURN))

    server.run("restore", BACKUP)

    check_whole_and_filled(server, nickname="name")


@pytest.mark.slow
def test_a_restore_that_fails_in_one_changes_nothing(new_server, later_version, either_database):
    env = either_database | later_version([ADD, ORPHAN_ALL], [INDEX])
    server = new_server(empty=True, env=env).init()
    before = tables_of(server)

    failed = server.run("restore", BACKUP, "--overwrite", check=False)

    assert failed.returncode == 1
    assert "foreign key" in failed.stderr
    assert tables_of(server) == before


@pytest.mark.slow
def test_an_embedded_database_is_upgraded(new_server, later_version):
    server = new_server(empty=True, env=later_version(*ALSO_AT_ONCE))
    unpack_database(RELEASE, server)

    check_whole_and_filled(server, nickname="name", home_id="club_id")


@pytest.mark.slow
def test_postgresql_is_upgraded_by_migrate_and_at_a_start(new_server, later_version, postgres_url):
    server = new_server(empty=True, env={"DATABASE_URL": postgres_url})
    server.run("restore", BACKUP)
    another_key = [each.replace("home", "origin") for each in (ADD_A_KEY, FILL_THE_KEY, FILL)]
    server.env |= later_version(*ALSO_AT_ONCE, another_key)

    server.run("migrate", "league", "9003", "--skip-checks")
    server.start().stop()

    players = tables_of(server)["player"]
    assert [(x["nickname"], x["home_id"], x["origin_id"]) for x in players] == [
        (x["name"], x["club_id"], x["club_id"]) for x in tables_in(BACKUP)["player"]
    ]
