import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from league.files import read_entries, read_players, read_results

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def names(source, choices=None):
    return [each.name for each in read_players(source, choices).players]


def people(source, choices=None):
    return [(each.name, each.email) for each in read_players(source, choices).players]


def entries(source, choices=None):
    found = read_entries(source, choices).entries
    return [([p.name for p in each.players], each.name, each.team, each.seed) for each in found]


def tables(source, choices=None):
    """Each table as a line such as "1/2: Ada 58, Luis 100"."""
    return [
        f"{table.round or table.date}/{table.table}: "
        + ", ".join(_side(side, table.bye) for side in table.sides)
        for table in read_results(source, choices).tables
    ]


def _side(side, bye):
    return f"{' & '.join(each.name for each in side.players)} {'bye' if bye else side.score}"


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, start=1):
        sheet = book.create_sheet(f"Blad{number}")
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def edited(data, changes):
    """A workbook in which each named part was passed through a function, or added."""
    output = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        parts = {name: source.read(name) for name in source.namelist()}
        parts |= {name: change(parts.get(name, b"")) for name, change in changes.items()}
        for name, content in parts.items():
            target.writestr(name, content)
    return output.getvalue()
