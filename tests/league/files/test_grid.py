import csv
import io
import unicodedata

import pytest

from league.files import MAX_BYTES, Choices, FileTooLarge, UnreadableFile
from league.files.grid import read_grid
from league.files.text import decode
from tests.league.files.helpers import edited, entries, names, people, sample, tables, workbook

SHEET = "xl/worksheets/sheet1.xml"
SAMPLES = {
    "players-google-forms.csv": (people, ","),
    "players-member-list.csv": (people, ";"),
    "players-microsoft-forms.csv": (people, ";"),
    "entries-pairs.csv": (entries, ","),
    "results-long.csv": (tables, ","),
    "results-wide.csv": (tables, ";"),
    "results-log.csv": (tables, ","),
}


def saved(rows, separator=";", end="\r\n", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator=end, **options).writerows(rows)
    return output.getvalue()


WAYS_OF_SAVING = {
    "commas": lambda rows: saved(rows, ","),
    "tabs": lambda rows: saved(rows, "\t"),
    "bars": lambda rows: saved(rows, "|"),
    "colons": lambda rows: "sep=:\r\n" + saved(rows, ":"),
    "sep line": lambda rows: ("sep=;\r\n" + saved(rows)).encode("utf-8-sig"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: saved(rows, end="\r"),
    "doubled line ends": lambda rows: saved(rows, end="\r\r\n"),
    "UTF-16": lambda rows: saved(rows, "\t").encode("utf-16"),
    "UTF-16 LE, no BOM": lambda rows: saved(rows).encode("utf-16-le"),
    "UTF-16 BE, no BOM": lambda rows: saved(rows).encode("utf-16-be"),
    "separate accents": lambda rows: unicodedata.normalize("NFD", saved(rows)),
    "no-break spaces": lambda rows: saved(rows).replace(" ", "\xa0"),
    "title": lambda rows: saved([["Lijst op naam, 2026"], [], *rows]),
    "footer": lambda rows: saved([*rows, [], ["Totaal", "4"], ["Pagina 1 van 1"]]),
    "blank rows": lambda rows: saved([each for row in rows for each in (row, [" ", ""])]),
    "blank columns": lambda rows: saved([["", *row, "", ""] for row in rows]),
    "printed twice": lambda rows: saved([*rows, max(rows, key=lambda r: sum(map(bool, r)))]),
    "code fence": lambda rows: f"```csv\n{saved(rows)}```\n",
    "xlsx": workbook,
    "xlsx, after a sheet of notes": lambda rows: workbook([["Lees dit eerst"]], rows),
}


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_reads_the_same_however_it_is_saved(name, way):
    read, separator = SAMPLES[name]
    rows = list(csv.reader(io.StringIO(decode(sample(name))), delimiter=separator))

    assert read(WAYS_OF_SAVING[way](rows)) == read(sample(name))


def test_a_file_that_was_added_to_in_another_encoding():
    assert names("Zoë\n".encode() + "Daniël\n".encode("cp1252")) == ["Zoë", "Daniël"]


def test_columns_lined_up_with_spaces():
    assert people("Naam        E-mail\nAda Okafor  ada@example.org") == [
        ("Ada Okafor", "ada@example.org")
    ]


def test_a_table_from_markdown():
    assert names("| Naam | E-mail |\n|---|---|\n| Ada | |") == ["Ada"]


def test_a_comma_in_a_single_column_is_part_of_the_name():
    assert names("Naam\nBerg, Daniël van den\nKoster, Wim") == [
        "Berg, Daniël van den",
        "Koster, Wim",
    ]


def test_a_sheet_can_be_chosen():
    book = workbook([["Naam"], ["Ada"]], [["Naam"], ["Luis"]])

    assert read_grid(book).warnings == ("Only the sheet “Blad1” was read.",)
    assert names(book, Choices(sheet="Blad2")) == ["Luis"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b";;\n;;\n", "empty"),
        (b"%PDF-1.7 Ada", "kind of file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "kind of file"),
        (b"<html><table><tr><td>Ada", "kind of file"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\xff\xfeA\x00\x00\xd8", "encoding"),
        (b'Naam;E-mail\nAda;\n"Luis;\nMei;', "Row 3: A quotation mark"),
        (b"Naam,E-mail\nBerg, Wim,wim@example.org", "Row 2: This row has more cells"),
    ],
)
def test_an_unreadable_file_is_told_why(content, message):
    with pytest.raises(UnreadableFile, match=message):
        names(content)


@pytest.mark.slow
def test_a_hundred_thousand_rows_are_the_most():
    text = "Naam\n" + "Ada\n" * 100_000

    assert len(read_grid(text).rows) == 100_001
    with pytest.raises(FileTooLarge, match="100,000 rows"):
        read_grid(text + "Luis")


def test_hundreds_of_columns_to_read_in_thousands_of_rows_are_refused():
    with pytest.raises(FileTooLarge, match="columns"):
        tables("speler;punten;" * 400 + "\n" + "Ada\n" * 4000)


def test_an_oversized_file_is_not_read_to_its_end():
    file = io.BytesIO(b"a" * (2 * MAX_BYTES))

    with pytest.raises(FileTooLarge, match="10 MB"):
        read_grid(file)
    assert file.tell() == MAX_BYTES + 1


def with_rows(xml):
    return {SHEET: lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>")}


def with_strings(xml):
    return {"xl/sharedStrings.xml": lambda _old: xml}


@pytest.mark.parametrize(
    "changes",
    [
        with_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
        with_rows(b'<row r="99999"><c r="ZZ99999"><v>1</v></c></row>'),
        with_rows(b'<row r="900000"><c><v>1</v></c></row>'),
        with_rows(b" " * MAX_BYTES),
        with_strings(b'<sst uniqueCount="99999999999"/>'),
        with_strings(b"<sst><si><t>" + b"a" * 2**20 + b"</t></si></sst>")
        | with_rows(b'<row><c t="s"><v>0</v></c></row>' * 20),
    ],
    ids=["last cell", "large area", "no reference", "unpacked", "claimed strings", "repeated text"],
)
def test_a_tiny_workbook_that_would_fill_the_memory_is_refused(changes):
    book = edited(workbook([["Naam"], ["Ada"]]), changes)

    assert len(book) < 50_000
    with pytest.raises(FileTooLarge):
        read_grid(book)


def test_formatting_far_below_the_data_is_harmless():
    far = with_rows(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')
    claim = {SHEET: lambda sheet: sheet.replace(b'ref="A1:A2"', b'ref="A1:XFD1048576"')}

    assert names(edited(edited(workbook([["Naam"], ["Ada"]]), far), claim)) == ["Ada"]
