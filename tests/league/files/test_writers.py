import datetime
import io
import json
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from league.files import ExportTable, write_table
from tests.league.files.helpers import names, tables

AWKWARD = ["=1+1", "+31 Ada", "- Luis", "@Mei", "'=x", "'t Hart", 'Zoë "Z"; Graaf, de', "007"]
ROSTER = ExportTable("Spelers: 2026/27", ["name", "email"], [[name, ""] for name in AWKWARD])
RESULTS = ExportTable(
    "Results",
    ["date", "table", "player", "score"],
    [
        [datetime.date(2026, 3, 4), 1, "Zoë", Fraction(9, 8)],
        [datetime.date(2026, 3, 4), 1, "=Ada", -3],
    ],
)
WAYS = [("csv", "en"), ("csv", "nl"), ("xlsx", "en")]


@pytest.mark.parametrize(("format", "language"), WAYS)
def test_what_is_written_reads_back_unchanged(format, language):
    assert names(write_table(ROSTER, format, language=language)) == AWKWARD
    assert tables(write_table(RESULTS, format, language=language)) == [
        "2026-03-04/1: Zoë 9/8, =Ada -3"
    ]


@pytest.mark.parametrize(
    ("language", "rows"),
    [
        ("en", "date,table,player,score\r\n2026-03-04,1,Zoë,1.1250\r\n2026-03-04,1,'=Ada,-3\r\n"),
        ("nl", "date;table;player;score\r\n2026-03-04;1;Zoë;1,1250\r\n2026-03-04;1;'=Ada;-3\r\n"),
    ],
)
def test_csv_has_a_bom_and_the_region_s_separators(language, rows):
    assert write_table(RESULTS, "csv", language=language).decode() == "\ufeff" + rows


def test_a_workbook_holds_text_and_numbers_but_no_formula():
    roster = load_workbook(io.BytesIO(write_table(ROSTER, "xlsx"))).active
    results = load_workbook(io.BytesIO(write_table(RESULTS, "xlsx"))).active

    assert {cell.data_type for cell in roster["A"]} == {"s"}
    assert results["D2"].value == 1.125


def test_json_has_numbers_and_unguarded_text():
    assert json.loads(write_table(RESULTS, "json"))["results"] == [
        {"date": "2026-03-04", "table": 1, "player": "Zoë", "score": 1.125},
        {"date": "2026-03-04", "table": 1, "player": "=Ada", "score": -3},
    ]
