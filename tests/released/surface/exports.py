"""The columns and keys of every file that the site hands out."""

import csv
import json
from io import BytesIO

from openpyxl import load_workbook

from tests.released.surface.facts import Facts
from tests.released.surface.sample_club import printed_by
from tests.support.site import CLUB


def exports(club):
    cup, season = str(club.tournament["id"]), str(club.season["id"])
    division = str(club.division)
    tables = {
        "players": (f"{CLUB}export/players/", "players", "--club", "double-six"),
        "results": (f"{club.cup}export/results/", "results", "--tournament", cup),
        "standings": (f"{club.cup}export/standings/", "standings", "--tournament", cup),
        "a season": (f"seasons/{season}/export/standings/", "standings", "--season", season),
        **{
            kind: (f"tournaments/{division}/export/{kind}/", kind, "--tournament", division)
            for kind in ("fixtures", "games")
        },
        "sign-ups": (f"tournaments/{club.open['id']}/signups/export/",),
    }
    subjects = {
        f"export of {name}": Facts(_table(club, path, arguments))
        for name, (path, *arguments) in tables.items()
    }
    person = json.loads(club.download(f"players/{club.players[0]['id']}/data/"))
    subjects["export of a person"] = Facts(_keys(person, "json"))
    for name, content in club.export().items():
        # Only those with rows show their columns. The stored club has rows in all of them.
        columns = [key for key in _keys(content, "json") if key.count(".") == 1]
        subjects[f"export of a club, {name}"] = Facts(columns)
    return subjects


def _table(club, path, arguments):
    def download(kind):
        return club.download(f"{path}?format={kind}&language=en")

    headings = {
        "csv": next(csv.reader(download("csv").decode("utf-8-sig").splitlines())),
        "xlsx": next(load_workbook(BytesIO(download("xlsx"))).active.values),
    }
    if arguments:
        headings["printed"] = next(csv.reader(printed_by("export", *arguments).splitlines()))
    columns = [f"{kind} column {name}" for kind, names in headings.items() for name in names]
    return [*columns, *_keys(json.loads(download("json")), "json")]


def _keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _keys(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(inner, f"{path}[]")
