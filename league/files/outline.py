"""A file's rows, and what its reader made of each row and column."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from gameplugins.contract import N_, _
from league.files.headings import ColumnRole, letter
from league.files.questions import Question


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]
    sheet: str = ""  # only where several sheets are read

    def __getitem__(self, column: int | None) -> str:
        """Empty for a column that the row, or the file, doesn't have."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def key(self) -> str:
        """What `Choices` calls this row: "7", or "Round 2!7"."""
        return self.cell_key(None)

    def cell_key(self, column: int | None) -> str:
        """What `Choices` calls a cell: "B7", or "Round 2!B7"."""
        place = f"{'' if column is None else letter(column)}{self.number}"
        return f"{self.sheet}!{place}" if self.sheet else place


class RowUse(StrEnum):
    READ = "read"
    HEADINGS = "headings"
    SECTION = "section"  # gives the date or the round of the rows below it
    LEFT_OUT = "left_out"

    @property
    def label(self) -> str:
        return _(_LABELS[self])


_LABELS = {
    RowUse.READ: N_("Read"),
    RowUse.HEADINGS: N_("Headings"),
    RowUse.SECTION: N_("Section"),
    RowUse.LEFT_OUT: N_("Left out"),
}


@dataclass(frozen=True, slots=True)
class RowMark:
    use: RowUse = RowUse.READ
    note: str = ""  # a word or two, such as "Reserve"
    unread: tuple[int, ...] = ()  # cells that were left out, though their row and column are read


@dataclass(frozen=True)
class FileColumn:
    index: int
    letter: str
    heading: str
    role: ColumnRole | None
    note: str = ""  # more than the role says, such as an evening's date


@dataclass(frozen=True)
class FileOutline:
    """How a file was taken: all that a page needs to show it, and to offer `Choices`."""

    columns: tuple[FileColumn, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]  # the top: each row's number and its cells
    first_row: int
    roles: tuple[ColumnRole, ...]  # those that this kind of file can have
    grid: tuple[GridRow, ...] = ()
    marks: Mapping[str, RowMark] = field(default_factory=dict)  # by key; other rows were just read
    questions: tuple[Question, ...] = ()
    sheets: tuple[str, ...] = ()  # a workbook's filled sheets

    def mark_of(self, row: GridRow) -> RowMark:
        return self.marks.get(row.key, RowMark())
