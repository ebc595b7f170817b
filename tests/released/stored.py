"""Reading what a site has stored, and comparing it with what a release had."""

import csv
import json
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZipFile

HERE = Path(__file__).parent
RELEASES = {
    x.parent.relative_to(HERE).as_posix(): x.parent for x in sorted(HERE.rglob("backup.zip"))
}


def losses(then, now, place):
    """Names whatever was there and no longer is. Later versions may add fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from losses(value, now[key], f"{place}.{key}")
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            yield f"{place} had {len(then)} items, and has {len(now)}"
        else:
            for index, pair in enumerate(zip(then, now, strict=True)):
                yield from losses(*pair, f"{place}[{index}]")
    elif then != now:
        yield f"{place} was {then!r}, and is {now!r}"


def manifest_of(backup):
    with ZipFile(backup) as archive:
        return json.loads(archive.read("manifest.json"))


def tables_in(backup):
    """Each table's rows, as dicts."""
    with ZipFile(backup) as archive:
        return {
            name: [
                dict(zip(note["columns"], json.loads(line), strict=True))
                for line in archive.read(f"{name}.jsonl").splitlines()
            ]
            for name, note in manifest_of(backup)["tables"].items()
        }


def tables_of(server):
    """All that the site holds now. An embedded database is migrated first."""
    backup = server.data.parent / "now.zip"
    server.run("backup", backup)
    tables = tables_in(backup)
    backup.unlink()
    return tables


def unpack_database(release, server):
    with ZipFile(release / "database.zip") as archive:
        archive.extractall(server.data)


def csv_rows(site, path):
    response = site.send("GET", f"{path}?format=csv&language=en").raise_for_status()
    return list(csv.DictReader(StringIO(response.content.decode("utf-8-sig"))))


def club_export_columns(site, club):
    with ZipFile(BytesIO(site.send("GET", f"{club}data/").raise_for_status().content)) as archive:
        files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    del files["manifest.json"]
    return {name: dict.fromkeys(rows[0]) for name, rows in files.items() if rows}
