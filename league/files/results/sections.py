"""Turns the rounds and dates in section rows, titles and the names of tabs into columns."""

import re

from gameplugins.contract import _
from league.files.errors import quoted
from league.files.headings import ColumnRole, Heading
from league.files.layout import TableLayout
from league.files.outline import GridRow, RowUse
from league.files.questions import Question
from league.files.results.cells import DITTO, cells_read, is_name
from league.files.results.heading_rows import tab_label
from league.files.results.labels import Label, label_in
from league.files.results.reshaping import add_column

_DATE_INSIDE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d? [^\W\d]{3,9}\.? \d{4}")


def sections_as_columns(layout: TableLayout) -> None:
    """A section's round or date holds until the next, or until a row gives its own."""
    waiting = _titles(layout)
    sheet, filled = None, cells_read(layout)
    body, said = [], []
    for row in layout.body:
        if row.sheet != sheet:
            sheet = row.sheet
            waiting[:0] = filter(None, [tab_label(sheet)])
        if label := _section(layout, row, filled(row)):
            layout.mark(row, RowUse.SECTION)
            waiting.append(label)
        else:
            body.append(row)
            said.append(waiting)
            waiting = []
    layout.body = body
    rounds = [next((str(x.round) for x in reversed(each) if x.round), "") for each in said]
    dates = [next((x.date for x in reversed(each) if x.date), "") for each in said]
    for role, cells in ((ColumnRole.ROUND, rounds), (ColumnRole.DATE, dates)):
        if any(cells):
            _write(layout, role, cells)


def _titles(layout: TableLayout) -> list[Label]:
    """Such as "Ronde 3" above the headings."""
    found = []
    for row in layout.grid.rows:
        if not layout.heading_row or row.key == layout.heading_row.key:
            break
        label = label_in(" ".join(row.filled)) if len(row.filled) < 3 else None
        if row.key in layout.marks:
            continue
        if label and layout.choices.rows.get(row.key, True):
            layout.mark(row, RowUse.SECTION)
            found.append(label)
    return found


def _section(layout: TableLayout, row: GridRow, filled: list[str]) -> Label | None:
    if len(filled) == 2 and all(is_name(x) or label_in(x) for x in filled):
        is_result = any(row[n] for n in layout.having(ColumnRole.SCORE)) and not label_in(filled[0])
        return None if is_result else label_in(" ".join(filled))
    if len(filled) != 1:
        return None
    (text,) = filled
    if label := label_in(text):
        return label
    inside = _DATE_INSIDE.search(text[:200])
    if not inside or layout.having(ColumnRole.DATE) or row is layout.body[-1]:
        return None
    question = Question(
        f"section-{row.key}",
        _("%(text)s may give the date of the rows below it.") % {"text": quoted(text)},
        {"date": _("It is their date"), "remark": _("It is only a remark")},
        row.number,
    )
    return Label(date=inside[0]) if layout.answer(question) == "date" else None


def _write(layout: TableLayout, role: ColumnRole, cells: list[str]) -> None:
    """Into the column that the file has for it, where that is empty, or else into a new one."""
    column = next((n for n in layout.having(role) if layout.columns[n].exact), None)
    if column is None:
        add_column(layout, Heading(role), cells)
        return
    for position, (row, cell) in enumerate(zip(layout.body, cells, strict=True)):
        if cell and row[column] in DITTO:
            width = range(max(len(row.cells), column + 1))
            filled = tuple(cell if n == column else row[n] for n in width)
            layout.body[position] = GridRow(row.number, filled, row.sheet)
