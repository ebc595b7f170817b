"""Why a file was refused, and what the organiser can say to settle it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from gameplugins.contract import _
from league.files.headings import ColumnRole

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal[".", ","]
Question = Literal["columns", "date_order", "decimal_mark"]


@dataclass(frozen=True)
class Choices:
    """The organiser's answers. Whatever is None is worked out from the file."""

    columns: Mapping[int, ColumnRole] | None = None  # by index from 0; the others are ignored
    first_row: int | None = None  # the number of the first row below the headings
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class FileColumn:
    index: int
    letter: str
    heading: str
    role: ColumnRole | None


@dataclass(frozen=True)
class FileOutline:
    """The top of a file and how it was taken: all that a page needs to offer `Choices`."""

    columns: tuple[FileColumn, ...]
    rows: tuple[tuple[int, tuple[str, ...]], ...]  # a row's number, and a cell for each column
    first_row: int
    roles: tuple[ColumnRole, ...]  # those that this kind of file can have


class UnreadableFile(ValueError):
    """`str()` gives the row and the cause. Once the file was split, `outline` shows its top."""

    def __init__(
        self, cause: str, *, row: int | None = None, question: Question | None = None
    ) -> None:
        super().__init__(cause if row is None else at_row(row, cause))
        self.row = row
        self.question = question  # the field of `Choices` that would settle it
        self.outline: FileOutline | None = None


class FileTooLarge(UnreadableFile):
    pass


def at_row(row: int, message: str) -> str:
    return _("Row %(row)s: %(message)s") % {"row": row, "message": message}


def quoted(text: str) -> str:
    """A cell, short enough for a message."""
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
