"""Why a file was refused, and what the organiser can say to settle it."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gameplugins.contract import _
from league.files.headings import ColumnRole
from league.files.outline import FileColumn, FileOutline, GridRow
from league.files.questions import Question

__all__ = [
    "Choices",
    "DateOrder",
    "DecimalMark",
    "FileColumn",
    "FileOutline",
    "FileTooLarge",
    "SheetRow",
    "UnreadableFile",
    "at_row",
    "quoted",
    "row_key",
    "ticked_rows",
    "unanswered",
]

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal[".", ","]


@dataclass(frozen=True)
class Choices:
    """The organiser's answers. Whatever is None or absent is worked out from the file."""

    columns: Mapping[int, ColumnRole] | None = None  # by index from 0; the others are ignored
    first_row: int | None = None  # the number of the first row below the headings
    date_order: DateOrder | None = None
    decimal_mark: DecimalMark | None = None
    sheet: str | None = None
    rows: Mapping[str, bool] = field(default_factory=dict)  # ticked or unticked, by `GridRow.key`
    cells: Mapping[str, str] = field(default_factory=dict)  # retyped, by `GridRow.cell_key`
    answers: Mapping[str, str] = field(default_factory=dict)  # by `Question.key`
    names: Mapping[str, str] = field(default_factory=dict)  # a name in the file, and whose it is
    first_date: datetime.date | None = None  # of "Week 1", or of dates that have no year
    zero: Literal["absent", "score"] | None = None  # what a 0 for an evening means


def ticked_rows(*, keep: Iterable[str], skip: Iterable[str]) -> dict[str, bool]:
    """For `Choices.rows`, from lists such as "3,7"."""
    lists = [*((text, True) for text in keep), *((text, False) for text in skip)]
    return {key.strip(): tick for text, tick in lists for key in text.split(",") if key.strip()}


class UnreadableFile(ValueError):
    """`str()` gives the row and the cause. Once the file was split, it has an `outline`."""

    def __init__(self, cause: str, *, row: int | None = None, question: str | None = None) -> None:
        super().__init__(cause if row is None else at_row(row, cause))
        self.row = row
        self.question = question  # the field of `Choices` that would settle it
        self.outline: FileOutline | None = None


class FileTooLarge(UnreadableFile):
    pass


def unanswered(question: Question) -> UnreadableFile:
    return UnreadableFile(question.text, row=question.row, question="answers")


class SheetRow(int):
    """A row's number where several sheets are read, so that any message can name the sheet."""

    sheet: str

    def __new__(cls, number: int, sheet: str = "") -> "SheetRow":
        row = super().__new__(cls, number)
        row.sheet = sheet
        return row


def row_key(row: int) -> str:
    return GridRow(row, (), row.sheet if isinstance(row, SheetRow) else "").key


def at_row(row: int | None, message: str) -> str:
    if isinstance(row, SheetRow):
        text = _("Sheet %(sheet)s, row %(row)s: %(message)s")
        return text % {"sheet": quoted(row.sheet), "row": row, "message": message}
    return message if not row else _("Row %(row)s: %(message)s") % {"row": row, "message": message}


def quoted(text: str) -> str:
    """A cell, short enough for a message."""
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"
