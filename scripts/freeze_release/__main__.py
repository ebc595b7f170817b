import json
import os
import secrets
import shutil
import sqlite3
import tempfile
import zipfile
from argparse import ArgumentParser
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django
from django.core.management import call_command

from scripts.freeze_release.club import fill
from scripts.freeze_release.published import published
from tests.released.stored import tables_in
from tests.support.server import Server, bound_port
from tests.support.site import Site

RELEASES = Path(__file__).resolve().parents[2] / "tests/released"


def keep_data(scratch: Path, folder: Path) -> None:
    # Printed codes and passes are signed with it, and no backup holds it.
    key = secrets.token_urlsafe(48)
    no_mail_server = bound_port()  # so that a reminder stays in the outbox
    env = {
        "CLUBNIGHT_SECRET_KEY": key,
        "EMAIL_URL": f"smtp://127.0.0.1:{no_mail_server.getsockname()[1]}",
        "CLUBNIGHT_MAIL_FROM": "club@example.org",
    }
    with no_mail_server, closing(Server(scratch / "data", env=env)) as server:
        site = Site(server.init().start("--demo"))
        unfinished = fill(site)
        expected = {"secret_key": key, "headers": site.headers, **unfinished}
        write_json(folder / "expected.json", expected | published(site, unfinished))
        server.stop()
        server.run("backup", folder / "backup.zip")
    database = server.data / "clubnight.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
        empty = [  # in the database, since a backup leaves some tables empty
            name
            for name in tables_in(folder / "backup.zip")
            if not connection.execute(f"SELECT 1 FROM league_{name}").fetchall()
        ]
    if empty:
        raise SystemExit(f"No rows in {', '.join(empty)}. Add a step to club.fill.")
    with zipfile.ZipFile(folder / "database.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(database, database.name)


def keep_surface(folder: Path) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    for shared in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(shared, None)
    django.setup()
    call_command("migrate", verbosity=0)
    from tests.released.surface import surface

    write_json(folder / "surface.json", surface())


def write_json(path: Path, document: dict[str, object]) -> None:
    """A line for each key, so that it stays small and still compares well."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main() -> None:
    parser = ArgumentParser(description="Freeze this version for later ones to honour.")
    default = RELEASES / version("clubnight")
    parser.add_argument("folder", nargs="?", type=Path, default=default, help="a new one")
    release = parser.parse_args().folder
    if release.exists():
        raise SystemExit(f"{release.name} is frozen. Raise the version in pyproject.toml first.")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "release")
        draft.mkdir()
        keep_data(Path(scratch), draft)
        keep_surface(draft)
        shutil.copytree(draft, release)


if __name__ == "__main__":
    main()
