"""Keeps this version's public surface and a sample of its data, for later versions to honour.

Run it once for each release: python -m scripts.freeze_release
"""

import json
import os
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import django

from tests.support.server import Server, wait_until
from tests.support.site import Site

RELEASE = Path(__file__).resolve().parent.parent / "tests/released" / version("clubnight")
DEMO = "clubs/lantern-demo/"
PATIENT = {"turn_seconds": 14 * 24 * 3600, "bot_delay_seconds": 0}


def start_a_game(site: Site, game: str) -> int:
    """Returns the match, a few moves in, with the owner to move and no sand timer running."""
    match = site.call("POST", f"{DEMO}friendlies/", {"game": game, "settings": PATIENT})["id"]
    path = f"matches/{match}/"
    while True:
        wait_until(lambda: site.call("GET", f"{path}play/")["legal_moves"])
        now = site.call("GET", f"{path}play/")
        if now["seq"] >= 3 and not now["sand_timer"]:
            return match
        site.call("POST", f"{path}moves/", {"seq": now["seq"], "move": now["legal_moves"][-1]})


def expectations(site: Site) -> dict[str, object]:
    def listed(path: str) -> list[dict]:
        return site.call("GET", path)["results"]

    games = [game["key"] for game in listed("games/") if game["bots"]]
    in_progress = {game: start_a_game(site, game) for game in games}
    paths = [f"{DEMO}players/"]
    paths += [f"tournaments/{t['id']}/standings/" for t in listed(f"{DEMO}tournaments/")]
    paths += [f"seasons/{season['id']}/standings/" for season in listed(f"{DEMO}seasons/")]
    replies = {path: {"results": listed(path)} for path in paths}
    for match in in_progress.values():
        play = site.call("GET", f"matches/{match}/play/")
        replies[f"matches/{match}/play/"] = {key: play[key] for key in ("seq", "view", "seed_hash")}
    return {"in_progress": in_progress, "replies": replies}


def keep_data(server: Server) -> None:
    site = Site(server.init().start("--demo"))
    write_json("expected.json", expectations(site))
    server.stop()
    server.run("backup", RELEASE / "backup.zip")
    database = server.data / "clubnight.sqlite3"
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM")
    with zipfile.ZipFile(RELEASE / "database.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(database, database.name)


def keep_surface() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.released.surface import surface

    write_json("surface.json", surface())


def write_json(name: str, document: dict[str, object]) -> None:
    """A line for each key, so that it stays small and still compares well."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items())
    (RELEASE / name).write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    if RELEASE.exists():
        raise SystemExit(f"{RELEASE.name} is frozen. Raise the version in pyproject.toml first.")
    RELEASE.mkdir()
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder, "data"))) as fresh:
        keep_data(fresh)
    keep_surface()
