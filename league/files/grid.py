"""The one place where a file, or pasted text, becomes rows of tidy cells."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import IO

from gameplugins.contract import _
from league.files.delimited import split_text
from league.files.errors import UnreadableFile, quoted
from league.files.headings import ColumnRole, column_index
from league.files.limits import MAX_BYTES, MAX_COLUMNS, check_bytes, check_rows, check_width
from league.files.outline import GridRow
from league.files.questions import Question
from league.files.text import decode, tidy, unguard_formula
from league.files.workbook import read_sheet

__all__ = ["Grid", "GridRow", "Source", "cell_place", "read_grid", "retyped"]

Source = bytes | str | IO[bytes]  # a file's content, pasted text, or an open file

_RULE = re.compile(r"[-=_:+*;,|]*")  # a line drawn under the headings, or bare separators
_CELL_KEY = re.compile(r"(?:(.+)!)?([A-Z]{1,2})([1-9][0-9]{0,6})")


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]  # at least one, and none that is blank
    warnings: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()  # about the file as a whole
    sheets: tuple[str, ...] = ()  # a workbook's filled sheets, for choosing another


def read_grid(
    source: Source, *, sheet: str | None = None, roles: Collection[ColumnRole] = ()
) -> Grid:
    """The format is told from the content, since files are often misnamed."""
    content = source if isinstance(source, bytes | str) else source.read(MAX_BYTES + 1)
    check_bytes(len(content))
    if isinstance(content, str):
        check_bytes(len(content.encode(errors="replace")))
    elif content.startswith(b"PK\x03\x04"):
        rows, warnings = read_sheet(content, sheet, roles)
        return Grid(_rows(rows, guarded=False), tuple(warnings))
    else:
        content = decode(content)
    return Grid(_rows(split_text(content), guarded=True))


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
