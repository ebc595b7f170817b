"""The one place where a file, or pasted text, becomes rows of tidy cells."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import IO

from gameplugins.contract import _
from league.files.delimited import split_text
from league.files.errors import UnreadableFile
from league.files.headings import ColumnRole
from league.files.limits import MAX_BYTES, MAX_COLUMNS, check_bytes, check_rows, check_width
from league.files.text import decode, tidy, unguard_formula
from league.files.workbook import read_sheet

Source = bytes | str | IO[bytes]  # a file's content, pasted text, or an open file

_RULE = re.compile(r"[-=_:+*;,|]*")  # a line drawn under the headings, or bare separators


@dataclass(frozen=True, slots=True)
class GridRow:
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """Empty for a column that the row, or the file, doesn't have."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]  # at least one, and none that is blank
    warnings: tuple[str, ...] = ()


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
