"""A reader's working view of a file, in which it notes what it made of each row and column."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gameplugins.contract import _
from league.files.choices import Choices
from league.files.errors import UnreadableFile, at_row, quoted, row_key
from league.files.grid import Grid
from league.files.headings import ColumnRole, Heading, letter
from league.files.outline import FileColumn, FileOutline, GridRow, RowMark, RowUse
from league.files.questions import Question, Questions
from league.files.text import SHEET_ERROR
from league.files.workbooks import UNSAVED

SEARCHED = 30  # rows in which the headings may stand
_SHOWN = 10
_MOST_NAMED = 20
# A row is whole without these.
_SPARE = (
    ColumnRole.EMAIL,
    ColumnRole.NOTE,
    ColumnRole.PAID,
    ColumnRole.CATEGORY,
    ColumnRole.RATING,
)


@dataclass
class TableLayout:
    """Readers drop or change `columns` until each one has a use."""

    grid: Grid
    roles: tuple[ColumnRole, ...]
    heading_row: GridRow | None
    body: list[GridRow]
    columns: dict[int, Heading]
    chosen: bool  # by the organiser, so not to be second-guessed
    warnings: list[str] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)
    questions: Questions = field(default_factory=Questions)
    marks: dict[str, RowMark] = field(default_factory=dict)  # by the row's key
    column_notes: dict[int, str] = field(default_factory=dict)  # a column with one counts as read
    shown_roles: dict[int, ColumnRole] = field(default_factory=dict)  # if not as in `columns`
    set_aside: set[int] = field(default_factory=set)  # the columns of a block beside the table

    def having(self, *roles: ColumnRole) -> list[int]:
        return [index for index, each in sorted(self.columns.items()) if each.role in roles]

    def single(self, role: ColumnRole) -> int | None:
        """The column with this role, if there is one. Of several, only one may be in use."""
        found = self.having(role)
        found = [index for index in found if self.values(index)] or found[:1]
        if not self.chosen:
            found = [index for index in found if self.columns[index].exact] or found
        if len(found) > 1:
            raise self.rivals(found[0], found[1])
        self.drop([index for index in self.having(role) if index not in found])
        return found[0] if found else None

    def drop(self, indexes: list[int]) -> None:
        for index in indexes:
            del self.columns[index]

    def values(self, column: int) -> list[str]:
        return [row[column] for row in self.body if row[column]]

    def warn(self, row: GridRow, message: str) -> None:
        self.warnings.append(at_row(row.number, message))

    def mark(self, row: GridRow, use: RowUse, note: str = "") -> None:
        """Says what a row was taken for, if not for an ordinary one."""
        self.marks[row.key] = RowMark(use, note)

    def is_ticked(self, row: GridRow) -> bool:
        """The organiser wants this row, whatever it looks like."""
        return self.choices.rows.get(row.key, False)

    def skip(self, row: GridRow, message: str = "", note: str = "") -> None:
        """Says that a row is left out. Where that is only a guess, see `is_ticked` first."""
        self.mark(row, RowUse.LEFT_OUT, note)
        text = {"text": quoted(" ".join(row.filled))}
        self.warn(row, message or _("%(text)s was skipped.") % text)

    def leave_out(self, row: int) -> None:
        """A row by its number, on the organiser's own answer, so with no warning."""
        self.marks[row_key(row)] = RowMark(RowUse.LEFT_OUT)

    def skip_cells(self, row: GridRow, columns: Iterable[int]) -> None:
        """Shows them as left out, though the rest of their row is read."""
        mark = self.marks.get(row.key, RowMark())
        self.marks[row.key] = replace(mark, unread=(*mark.unread, *columns))

    def answer(self, question: Question) -> str:
        """See `Questions.ask`. One that stays open refuses the file when the reading ends."""
        return self.questions.ask(question)

    def settle_error_cells(self) -> None:
        """Asks about each "#REF!" that would be read. Call it once the columns are settled."""
        used = sorted({*self.columns, *self.column_notes})
        self._require_saved_values(used)
        options = {"skip": _("Leave the row out"), "empty": _("Take the cell as empty")}
        text = _("Cell %(place)s holds %(cell)s, which is a spreadsheet's error.")
        spare = self.having(*_SPARE)
        body = []
        for row in self.body:
            answers = {
                n: self.answer(
                    Question(
                        f"error-{row.cell_key(n)}",
                        text % {"place": row.cell_key(n), "cell": quoted(row[n])},
                        options,
                        row.number,
                        "empty" if n in spare else None,
                    )
                )
                for n in used
                if SHEET_ERROR.fullmatch(row[n])
            }
            if "skip" in answers.values():
                self.skip(row)
            elif answers:
                self.skip_cells(row, answers)
                cells = tuple("" if n in answers else x for n, x in enumerate(row.cells))
                body.append(replace(row, cells=cells))
            else:
                body.append(row)
        self.body = body

    def _require_saved_values(self, used: list[int]) -> None:
        rows = [row for row in self.body if UNSAVED in row.cells]
        if places := [(row, n) for row in rows for n in used if row[n] == UNSAVED]:
            message = _(
                "The formulas in %(cells)s have no saved values. "
                "Open the workbook in Excel or LibreOffice, and save it again."
            )
            cells = _listed([row.cell_key(n) for row, n in places])
            raise UnreadableFile(message % {"cells": cells}, row=places[0][0].number)

    def all_warnings(self) -> tuple[str, ...]:
        """With the questions that went by their default, and the columns that were left out."""
        asked = self.questions.asked.values()
        assumed = [at_row(each.row, each.assumption) for each in asked if each.assumption]
        return (*self.warnings, *assumed, *self._unread_columns())

    def _unread_columns(self) -> list[str]:
        if self.chosen or not (self.columns or self.column_notes):
            return []
        filled = {n for row in self.body for n, cell in enumerate(row.cells) if cell}
        headings = self.heading_row or GridRow(0, ())
        names = [
            f"{letter(n)} {quoted(headings[n])}" if headings[n] else letter(n)
            for n in sorted(filled - {*self.columns, *self.column_notes})
        ]
        return [_("Columns left out: %(columns)s.") % {"columns": _listed(names)}] if names else []

    def ask(self, cause: str, row: GridRow | None = None) -> UnreadableFile:
        row = row or self.heading_row or self.grid.rows[0]
        return UnreadableFile(cause, row=row.number, question="columns")

    def rivals(self, one: int, other: int) -> UnreadableFile:
        return self.ask(
            _("Columns %(one)s and %(other)s could both be “%(role)s”. Choose the columns.")
            % {"one": letter(one), "other": letter(other), "role": self.columns[one].role.label}
        )

    def outline(self) -> FileOutline:
        below = self.heading_row.number if self.heading_row else 0
        numbers = (row.number for row in self.grid.rows if row.number > below)
        first_row = next(numbers, below + 1)
        above = sum(row.number < first_row for row in self.grid.rows[: SEARCHED + 1])
        top = self.grid.rows[: above + _SHOWN]
        width = max(len(row.cells) for row in self.grid.rows)
        while width > 1 and not any(row[width - 1] for row in self.grid.rows):
            width -= 1
        headings = self.heading_row or GridRow(0, ())
        roles = {index: each.role for index, each in self.columns.items()} | self.shown_roles
        return FileOutline(
            columns=tuple(
                FileColumn(n, letter(n), headings[n], roles.get(n), self.column_notes.get(n, ""))
                for n in range(width)
            ),
            rows=tuple((row.number, tuple(row[n] for n in range(width))) for row in top),
            first_row=first_row,
            roles=self.roles,
            grid=self.grid.rows,
            marks=self._all_marks(),
            questions=tuple(self.questions.asked.values()),
            sheets=self.grid.sheets,
        )

    def _all_marks(self) -> dict[str, RowMark]:
        read = {(row.sheet, row.number) for row in self.body}
        left_out = RowMark(RowUse.LEFT_OUT)
        marks = {x.key: left_out for x in self.grid.rows if (x.sheet, x.number) not in read}
        if self.heading_row:
            marks[self.heading_row.key] = RowMark(RowUse.HEADINGS)
        return marks | self.marks


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else "")
