"""Why a file was refused, and how a message names a row or a cell."""

from gameplugins.contract import _
from league.files.outline import FileOutline, GridRow
from league.files.questions import Question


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
