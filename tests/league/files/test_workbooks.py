"""The workbooks in samples/workbooks are one invented file, saved three times by LibreOffice."""

import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.files import MAX_BYTES, Choices, FileTooLarge, UnreadableFile, read_results
from league.files.grid import read_grid
from league.files.workbooks import compound, read_sheets
from league.files.workbooks.xls import Xls
from tests.league.files.helpers import edited, sample, tables, workbook

FORMATS = ["xlsx", "xls", "ods"]
RESULTS = [["Speler 1", "Punten", "Speler 2", "Punten", "Verschil"], ["Ada", 58, "Luis", 100]]


def saved_as(extension):
    return sample(f"workbooks/libreoffice.{extension}")


@pytest.mark.parametrize("extension", FORMATS)
def test_each_format_gives_the_same_cells(extension):
    grid = read_grid(saved_as(extension), sheet="Uitslagen €")

    assert grid.sheets == ("Lees mij & zo", "Uitslagen €", "Verslag")
    assert [(row.number, *row.cells) for row in grid.rows[2:]] == [
        (4, "2026-03-04", "Zoë", "58", "Fatma Yılmaz", "100", "#DIV/0!"),
        (5, "", "Mei", "0.5", "Tom", "0.5", ""),
        (6, "2026-03-11T19:30:00", "Zoë", "1.1250", "Mei", "-3", "1"),
    ]


@pytest.mark.parametrize("extension", FORMATS)
def test_each_format_gives_the_same_results(extension):
    assert tables(saved_as(extension)) == [
        "2026-03-04/None: Zoë 58, Fatma Yılmaz 100",
        "2026-03-04/None: Mei 1/2, Tom 1/2",
        "2026-03-11/None: Zoë 9/8, Mei -3",
    ]


def test_long_texts_in_an_xls_file_are_measured_across_its_records():
    texts = [row[0] for row in read_grid(saved_as("xls"), sheet="Verslag").rows]

    assert Xls(saved_as("xls")).string_sizes[-150:] == list(map(len, texts))


def test_formulas_with_no_saved_values_are_named_with_their_place():
    book = workbook([RESULTS[0], ["Ada", "=20+38", "Luis", "=50+50"]])

    with pytest.raises(UnreadableFile, match="Row 2: The formulas in B2, D2 have no saved values"):
        read_results(book)


def test_such_a_formula_does_no_harm_in_a_column_that_is_left_out():
    assert tables(workbook([RESULTS[0], [*RESULTS[1], "=B2-D2"]])) == ["1/None: Ada 58, Luis 100"]


def test_only_the_sheet_that_is_read_counts_towards_the_size():
    padding = b" " * MAX_BYTES + b"</sheetData>"
    grown = {"xl/worksheets/sheet1.xml": lambda xml: xml.replace(b"</sheetData>", padding)}
    book = edited(workbook([["Archief"]], RESULTS), grown)

    assert tables(book) == ["1/None: Ada 58, Luis 100"]
    with pytest.raises(FileTooLarge, match="10 MB once it is unpacked"):
        read_results(book, Choices(sheet="Blad1"))


def test_an_ods_sheet_that_repeats_a_cell_without_end_matters_only_if_it_is_read():
    rows = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        b'table:number-columns-repeated="16000" office:value-type="float" office:value="1"/>'
        b"</table:table-row></table:table>"
    )
    book = edited(saved_as("ods"), {"content.xml": lambda x: x.replace(b"</table:table>", rows, 1)})

    assert len(tables(book)) == 3
    with pytest.raises(FileTooLarge):
        read_grid(book, sheet="Lees mij & zo")


def test_an_xls_sheet_with_a_cell_far_away_is_refused():
    stream = compound.stream_in(saved_as("xls"), ["Workbook"])
    number = struct.pack("<4H", 0x203, 14, 5, 2)  # the 1.125 in C6
    far = stream.replace(number, struct.pack("<4H", 0x203, 14, 65_535, 65_535))

    with pytest.raises(FileTooLarge, match="columns"):
        read_grid(compound.holding("Workbook", far), sheet="Uitslagen €")


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.integers(0, 50_000), st.binary(min_size=1, max_size=4))
@pytest.mark.slow
def test_a_damaged_workbook_is_read_or_refused(at, noise):
    def spoiled(content):
        start = at % len(content)
        return content[:start] + noise + content[start + len(noise) :]

    for book in (spoiled(saved_as("xls")), edited(saved_as("ods"), {"content.xml": spoiled})):
        try:
            outcome = read_grid(book).rows
        except UnreadableFile as refusal:
            outcome = str(refusal)
        assert outcome


def test_a_sheet_whose_first_rows_stand_for_millions_of_cells_is_not_laid_out_unless_picked():
    rows = (
        b'<table:table-row table:number-rows-repeated="2900"><table:table-cell '
        b'table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
        b"</table:table-row></table:table>"
    )
    book = edited(saved_as("ods"), {"content.xml": lambda x: x.replace(b"</table:table>", rows, 1)})
    shown = []

    read_sheets(book, lambda tops: shown.extend(tops) or tops[1:2])

    assert (shown[0].name, shown[0].rows) == ("Lees mij & zo", [])
