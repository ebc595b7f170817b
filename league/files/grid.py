"""The one place where a file, or pasted text, becomes rows of tidy cells."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import IO

from gameplugins.contract import _
from league.files.delimited import split_text
from league.files.errors import SheetRow, UnreadableFile, quoted
from league.files.headings import ColumnRole, column_index, heading
from league.files.limits import (
    MAX_COLUMNS,
    check_bytes,
    check_rows,
    check_width,
    enough_of,
    size_of,
)
from league.files.other_kinds import refuse_other_bytes, refuse_other_text
from league.files.outline import GridRow
from league.files.questions import Question, Questions
from league.files.text import decode, tidy, unguard_formula
from league.files.workbooks import Sheet, is_workbook, read_sheets

Source = bytes | str | IO[bytes]  # a file's content, pasted text, or an open file
Pick = Callable[[list[Sheet]], list[Sheet]]  # which sheets to read, by their first rows

_RULE = re.compile(r"[-=_:+*;,|]*")  # a line drawn under the headings, or bare separators
_CELL_KEY = re.compile(r"(?:(.+)!)?([A-Z]{1,2})([1-9][0-9]{0,6})")


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]  # at least one, and none that is blank
    warnings: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()  # about the file as a whole
    sheets: tuple[str, ...] = ()  # a workbook's filled sheets, for choosing another


def content_of(source: Source) -> bytes | str:
    return source if isinstance(source, bytes | str) else enough_of(source)


def read_grid(
    source: Source,
    *,
    sheet: str | None = None,
    roles: Collection[ColumnRole] = (),
    pick: Pick | None = None,
    answers: Mapping[str, str] | None = None,
) -> Grid:
    """The format is told from the content, since files are often misnamed."""
    content = content_of(source)
    if isinstance(content, bytes):
        refuse_other_bytes(content)
    check_bytes(size_of(content))
    questions = Questions(answers or {})
    if isinstance(content, bytes):
        if is_workbook(content):
            return _workbook_grid(content, sheet, pick or partial(_with_most_headings, roles))
        content = decode(content, questions)
    refuse_other_text(content)
    return Grid(_rows(split_text(content), guarded=True), questions=tuple(questions.asked.values()))


def _workbook_grid(content: bytes, name: str | None, pick: Pick) -> Grid:
    filled: list[str] = []

    def picked(tops: list[Sheet]) -> list[Sheet]:
        filled.extend(each.name for each in tops)
        if name is not None and name not in filled:
            raise UnreadableFile(
                _("The workbook has no filled sheet called %(name)s.") % {"name": quoted(name)}
            )
        if not tops:
            raise UnreadableFile(_("The file is empty."))
        return pick(tops) if name is None else [tops[filled.index(name)]]

    sheets = read_sheets(content, picked)
    rows: list[GridRow] = []
    for sheet in sheets:
        own = _rows(enumerate(sheet.rows, start=1), guarded=False)
        if len(sheets) > 1:
            own = tuple(GridRow(SheetRow(x.number, sheet.name), x.cells, sheet.name) for x in own)
        rows += own
    warnings = []
    if name is None and len(filled) > len(sheets):
        one, several = (
            _("Only the sheet %(name)s was read."),
            _("Only the sheets %(name)s were read."),
        )
        names = ", ".join(quoted(each.name) for each in sheets)
        warnings.append((several if sheets[1:] else one) % {"name": names})
    return Grid(tuple(rows), tuple(warnings), sheets=tuple(filled))


def _with_most_headings(roles: Collection[ColumnRole], tops: list[Sheet]) -> list[Sheet]:
    def merit(sheet: Sheet) -> int:
        found = (filter(None, map(heading, row[:100])) for row in sheet.rows[:30])
        return max((sum(each.role in roles for each in row) for row in found), default=0)

    return [max(tops, key=merit)]


def cell_place(key: str) -> tuple[str, int] | None:
    """The row's key and the column in a cell's key, such as "B7". None if it is no such thing."""
    found = _CELL_KEY.fullmatch(key)
    return found and (GridRow(int(found[3]), (), found[1] or "").key, column_index(found[2]))


def retyped(grid: Grid, cells: Mapping[str, str]) -> Grid:
    """With the organiser's corrections. A row that they emptied stays, so that it can be filled."""
    if not cells:
        return grid
    rows = {row.key: row for row in grid.rows}
    for key, text in cells.items():
        place = cell_place(key)
        if place is None or place[0] not in rows:
            message = _("The file has no cell %(cell)s.") % {"cell": quoted(key)}
            raise UnreadableFile(message, question="cells")
        row, column = rows[place[0]], place[1]
        width = range(max(len(row.cells), column + 1))
        changed = tuple(tidy(text) if n == column else row[n] for n in width)
        rows[row.key] = replace(row, cells=changed)
    return replace(grid, rows=tuple(rows.values()))


def _rows(raw: Iterable[tuple[int, list[str]]], *, guarded: bool) -> tuple[GridRow, ...]:
    # Counted before they are tidied, so that too long a file is refused at once.
    kept = []
    for number, cells in raw:
        if not _RULE.fullmatch("".join(cells).replace(" ", "")):
            if any(cells[MAX_COLUMNS:]):
                check_width(number, len(cells))
            kept.append((number, cells[:MAX_COLUMNS]))
            check_rows(len(kept) - 1)
    rows = []
    for number, cells in kept:
        tidied = map(tidy, cells)
        row = GridRow(number, tuple(map(unguard_formula, tidied) if guarded else tidied))
        if any(row.cells):
            rows.append(row)
    if not rows:
        raise UnreadableFile(_("The file is empty."))
    return tuple(rows)
