"""An xlsx workbook to rows of cells.

Calamine lays a sheet out in memory as one rectangle, and a failed allocation ends the process.
So the workbook is measured first, and calamine gets only the parts that were measured.
"""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gameplugins.contract import _
from league.files.errors import UnreadableFile, quoted
from league.files.headings import ColumnRole, column_index, heading
from league.files.limits import check_bytes, check_rows, check_width
from league.files.numbers import plain_number
from league.files.text import unknown_format

_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,10})")
_STRINGS = "xl/sharedstrings.xml"
_MAX_SHEETS = 50
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def read_sheet(
    data: bytes, name: str | None, roles: Collection[ColumnRole]
) -> tuple[Iterator[tuple[int, list[str]]], list[str]]:
    """The rows of the named sheet, or else of the one with most headings for these roles."""
    try:
        book = CalamineWorkbook.from_filelike(_measured(data))
        merits = _filled_sheets(book, roles)
        if name is not None and name not in merits:
            raise UnreadableFile(
                _("The workbook has no filled sheet called %(name)s.") % {"name": quoted(name)}
            )
        if not merits:
            return iter(()), []
        taken = name or max(merits, key=merits.__getitem__)
        rows = book.get_sheet_by_name(taken).to_python(skip_empty_area=False)
    except UnreadableFile:
        raise
    except BaseException as error:
        # A panic in calamine's Rust code has a class that can't be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UnreadableFile(_("The workbook is damaged. Open it and save it again.")) from None
    warnings = []
    if name is None and len(merits) > 1:
        warnings.append(_("Only the sheet %(name)s was read.") % {"name": quoted(taken)})
    return ((n, [_text(cell) for cell in row]) for n, row in enumerate(rows, start=1)), warnings


def _filled_sheets(book: CalamineWorkbook, roles: Collection[ColumnRole]) -> dict[str, int]:
    """For each visible sheet with something in it, the most headings in one of its top rows."""
    merits = {}
    for each in book.sheets_metadata[:_MAX_SHEETS]:
        if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
            continue
        if top := book.get_sheet_by_name(each.name).to_python(nrows=30):
            found = (filter(None, (heading(str(cell)) for cell in row[:100])) for row in top)
            merits[each.name] = max(sum(x.role in roles for x in row) for row in found)
    return merits


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return plain_number(cell)
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)


def _measured(data: bytes) -> io.BytesIO:
    measured, gauge = io.BytesIO(), _Gauge()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(measured, "w") as target:
        check_bytes(sum(part.file_size for part in source.infolist()))
        parts = {part.filename.lower(): part for part in source.infolist()}
        if "xl/workbook.xml" not in parts:
            raise unknown_format()
        for name in sorted(parts, key=lambda name: name != _STRINGS):
            if name.endswith((".xml", ".rels")) and name.startswith(("xl/", "_rels/")):
                if parts[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise unknown_format()
                with source.open(parts[name]) as part:
                    content = part.read(parts[name].file_size)
                gauge.measure(content)
                target.writestr(parts[name].filename, content)
    measured.seek(0)
    return measured


class _Gauge:
    """Follows a workbook's XML, and stops at the first cell that is past a limit."""

    def __init__(self) -> None:
        self.string_sizes: list[int] = []
        self.text_size = 0  # with a shared string counted for each cell that shows it

    def measure(self, xml: bytes) -> None:
        self.row = self.column = self.height = self.width = 0
        self.in_strings = self.shared = False
        self.value = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)

    def _doctype(self, *declaration: object) -> None:
        raise ValueError("Workbooks declare no entities.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if tag == "sst":
            self.in_strings = True
            check_bytes(int(attributes.get("uniqueCount", 0)))
        elif tag == "si":
            self.string_sizes.append(0)
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self.column += 1
            self.shared = attributes.get("t") == "s"
            if "r" in attributes:
                if not (at := _REFERENCE.fullmatch(attributes["r"])):
                    raise ValueError("Not a cell reference.")
                self.column, self.row = column_index(at[1]) + 1, int(at[2])
        elif tag in ("v", "is"):
            self.value = ""
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            check_rows(self.height - 1)
            check_width(self.row, self.width, self.height)

    def _characters(self, text: str) -> None:
        if self.in_strings and self.string_sizes:
            self.string_sizes[-1] += len(text)
        elif self.shared:
            self.value += text

    def _end(self, name: str) -> None:
        if self.shared and self.value.strip() and name.rpartition(":")[2] == "v":
            self.text_size += self.string_sizes[int(self.value)]
            check_bytes(self.text_size)
