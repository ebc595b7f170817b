"""A table as CSV, xlsx or JSON. Text stays text in each, whatever it starts with."""

import datetime
import io
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from gameplugins.contract.values import json_number
from league.files.headings import letter
from league.files.numbers import plain_number
from league.files.text import guard_formula, tidy

Cell = str | int | float | Fraction | datetime.date | None
Format = Literal["csv", "xlsx", "json"]

CONTENT_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
# Mexico, Central America and most of the Caribbean write 0.5, and so does "Latin America" (419).
SPANISH_WITH_A_POINT = frozenset(
    f"es-{region}" for region in ("419", "do", "gt", "hn", "mx", "ni", "pa", "pe", "pr", "sv", "us")
)


@dataclass(frozen=True)
class ExportTable:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    document: object = None  # the JSON form, where that isn't one flat object for each row


def write_table(table: ExportTable, format: Format, *, language: str = "en") -> bytes:
    if format == "csv":
        return write_csv(table, language=language)
    return write_xlsx(table) if format == "xlsx" else write_json(table)


def write_csv(table: ExportTable, *, language: str = "en") -> bytes:
    """Excel splits by the computer's region: semicolons and 0,5, or commas and 0.5.

    A `sep=` line would suit both, but makes Excel ignore the BOM and garble every accent.
    """
    language = language.lower()
    has_comma = language.startswith(("nl", "es")) and language not in SPANISH_WITH_A_POINT

    def text(cell: Cell) -> str:
        if isinstance(cell, float | Fraction):
            return plain_number(round(float(cell), 4)).replace(".", "," if has_comma else ".")
        if isinstance(cell, str):
            return guard_formula(tidy(cell))
        return "" if cell is None else str(cell)

    def field(cell: Cell) -> str:
        # Either separator is quoted, so that the other region's Excel is less likely to find a
        # formula after it.
        value = text(cell)
        needs_quotes = isinstance(cell, str) and re.search('[",;]', value)
        return '"' + value.replace('"', '""') + '"' if needs_quotes else value

    separator = ";" if has_comma else ","
    lines = (separator.join(map(field, row)) + "\r\n" for row in (table.columns, *table.rows))
    return "".join(lines).encode("utf-8-sig")


def write_xlsx(table: ExportTable) -> bytes:
    # Imported here because openpyxl is slow to load, and most commands never write a workbook.
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook(write_only=True)
    title = re.sub(r"[][:*?/\\']", " ", tidy(table.title))[:31].strip()
    sheet = book.create_sheet(title or None)
    sheet.freeze_panes = "A2"
    for index, heading in enumerate(table.columns):
        longest = max((len(str(row[index])) for row in table.rows), default=0)
        width = min(max(longest, len(heading)) + 2, 50)
        sheet.column_dimensions[letter(index)].width = width
    headings = [_xlsx_cell(sheet, heading) for heading in table.columns]
    for cell in headings:
        cell.font = Font(bold=True)
    sheet.append(headings)
    for row in table.rows:
        sheet.append([_xlsx_cell(sheet, cell) for cell in row])
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _xlsx_cell(sheet: Any, value: Cell) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if not isinstance(value, str):
        return json_number(value) if isinstance(value, Fraction) else value
    text = tidy(value)
    cell = WriteOnlyCell(sheet, text)
    cell.data_type = "s"
    if guard_formula(text) != text:
        cell.quotePrefix = True  # keeps it text when somebody edits the cell
    return cell


def write_json(table: ExportTable) -> bytes:
    document = table.document
    if document is None:
        document = {"results": [dict(zip(table.columns, row, strict=True)) for row in table.rows]}
    text = json.dumps(document, ensure_ascii=False, indent=2, default=_json_value)
    return f"{text}\n".encode()


def _json_value(value: Fraction | datetime.date) -> int | float | str:
    return json_number(value) if isinstance(value, Fraction) else value.isoformat()
