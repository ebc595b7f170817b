"""Whatever it is given, a reader answers or refuses with `UnreadableFile`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.files import (
    Choices,
    ColumnRole,
    ExportTable,
    UnreadableFile,
    read_entries,
    read_players,
    read_results,
    write_table,
)
from league.files.text import tidy
from tests.league.files.helpers import SAMPLES, edited, names, workbook

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)

HEADINGS = "naam|speler 1|speler 2|punten|ronde|datum|tafel|side|note|e-mail|seed|achternaam|place"
VALUES = (
    'Ada|Mei|1|2|0|½|1.234|1e999|²|٣|1-0|3-4-2026|0-0-0|bye|bye 1/0|forfeit|a@b.nl|"|-||Ronde 0'
)
cells = st.sampled_from(VALUES.split("|")) | st.text(max_size=5)
grids = st.tuples(
    st.lists(st.sampled_from(HEADINGS.split("|")), max_size=7),
    st.lists(st.lists(cells, max_size=7), max_size=5),
).map(lambda grid: "\n".join(";".join(row) for row in (grid[0], *grid[1])))
choices = st.builds(
    Choices,
    columns=st.none()
    | st.dictionaries(st.integers(-1, 7), st.sampled_from(ColumnRole), max_size=6),
    first_row=st.none() | st.integers(-1, 8),
)
BOOK = workbook([["ronde", "tafel", "speler", "punten"], [1, 1, "Ada", 0.5], [1, 1, "Mei", 2]])


def spliced(content, position, length, insert):
    position %= len(content)
    return content[:position] + insert + content[position + length :]


splices = st.tuples(
    st.integers(0, 6000), st.integers(0, 6), st.binary(max_size=3) | cells.map(str.encode)
)


def answers_or_refuses(source, chosen=None):
    for read in (read_players, read_entries, read_results):
        try:
            outline = read(source, chosen).outline
        except UnreadableFile as refusal:
            outline = refusal.outline
        if outline:
            assert all(len(row) == len(outline.columns) for _number, row in outline.rows)


@seeded
@given(st.binary(max_size=60) | st.text(max_size=60))
def test_noise(source):
    answers_or_refuses(source)


@seeded
@given(grids, choices)
@pytest.mark.slow
def test_plausible_cells_in_any_arrangement(text, chosen):
    answers_or_refuses(text)
    answers_or_refuses(text, chosen)


@seeded
@given(st.sampled_from(sorted(SAMPLES.glob("*-*"))), splices)
def test_damaged_samples(path, splice):
    answers_or_refuses(spliced(path.read_bytes(), *splice))


@seeded
@given(splices)
@pytest.mark.slow
def test_damaged_workbooks(splice):
    answers_or_refuses(spliced(BOOK, *splice))
    answers_or_refuses(edited(BOOK, {"xl/worksheets/sheet1.xml": lambda x: spliced(x, *splice)}))


@seeded
@given(st.text("=+-@'\",;|\t aé1", max_size=8), st.sampled_from(["en", "nl"]))
def test_any_name_survives_csv(start, language):
    name = tidy(f"{start}x")
    table = ExportTable("Players", ["name", "email"], [[name, ""]])

    assert names(write_table(table, "csv", language=language)) == [name]
