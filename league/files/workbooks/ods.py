"""LibreOffice's workbook: a zip file with all sheets in one part."""

import html
import re
import zipfile
from collections.abc import Mapping
from itertools import islice

from league.files.limits import MAX_SHARED_BYTES, check_shared, check_unpacked
from league.files.text import unknown_format
from league.files.workbooks.gauge import (
    TOP_BYTES,
    TOP_ROWS,
    UNSAVED,
    Gauge,
    XmlWalk,
    unpacked,
    zipped,
)

MIMETYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_START = re.compile(rb'<table:table\s[^<>]{0,500}?\btable:name="([^"<]*)"[^<>]*>')
_END = b"</table:table>"
_ROW = re.compile(rb"<table:table-row[\s>].*?(?:</table:table-row>|\Z)", re.DOTALL)
_CELLS = ("table-cell", "covered-table-cell")
_MANIFEST = "META-INF/manifest.xml"


class Ods:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        if b"encryption-data" in unpacked(archive, archive.getinfo(_MANIFEST), TOP_BYTES):
            raise unknown_format()
        part = archive.getinfo("content.xml")
        check_shared(part.file_size)
        before, *tables, _after = unpacked(archive, part, MAX_SHARED_BYTES).split(_END)
        # The styles before the first sheet say which sheets are hidden.
        self.styles = before[: before.index(b"<office:body")]
        self.tables: dict[str, tuple[bytes, bytes]] = {}  # the opening tag, and what follows
        for table in (before, *tables):
            if start := _START.search(table):
                self.tables[html.unescape(start[1].decode())] = start[0], table[start.end() :]
        self.names = list(self.tables)
        _Cells().walk(self._content(b""))

    def measure(self, name: str, *, top: bool) -> tuple[bytes, Gauge]:
        start, rows = self.tables[name]
        if top:
            found = (row[0] for row in islice(_ROW.finditer(rows[:TOP_BYTES]), TOP_ROWS))
            rows = b"".join(row for row in found if row.endswith(b"</table:table-row>"))
        check_unpacked(len(rows))
        xml, cells = start + rows + _END, _Cells()
        cells.walk(xml)
        return xml, cells.gauge

    def pack(self, sheets: Mapping[str, bytes]) -> bytes:
        content = self._content(b"".join(sheets.values()))
        return zipped({"mimetype": MIMETYPE, _MANIFEST: b"<manifest/>", "content.xml": content})

    def _content(self, tables: bytes) -> bytes:
        body = b"<office:body><office:spreadsheet>%s</office:spreadsheet></office:body>" % tables
        return self.styles + body + b"</office:document-content>"


class _Cells(XmlWalk):
    """A row or a cell may stand for any number of equal ones."""

    def __init__(self) -> None:
        self.gauge = Gauge()
        self.row = self.column = 0  # the last of those that are repeated
        self.rows = self.columns = 1
        self.cell: dict[str, str] = {}
        self.text = ""  # its beginning
        self.size = 0
        self.has_text = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table-row":
            self.rows = _count(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.rows, 0
        elif tag in _CELLS:
            self.columns = _count(attributes, "table:number-columns-repeated")
            self.column += self.columns
            self.cell, self.text, self.size, self.has_text = attributes, "", 0, False
        elif tag == "p":
            self.has_text = True
        elif tag == "s":  # so many spaces
            self.gauge.text(_count(attributes, "text:c") * self.rows * self.columns)

    def characters(self, text: str) -> None:
        self.text, self.size = (self.text + text)[:20], self.size + len(text)

    def end(self, tag: str) -> None:
        if tag not in _CELLS:
            return
        values = [value for key, value in self.cell.items() if key.startswith("office:")]
        if not values and "table:formula" not in self.cell:
            return
        self.gauge.cell(self.row, self.column)
        size = max(self.size, len(self.cell.get("office:string-value", "")))
        self.gauge.text(size * self.rows * self.columns)
        if self.cell.get("calcext:value-type") == "error":
            self._fault(self.text)
        elif not values and not self.has_text:
            self._fault(UNSAVED)

    def _fault(self, text: str) -> None:
        for row in range(self.rows):
            for column in range(self.columns):
                self.gauge.faults[self.row - row, self.column - column] = text


def _count(attributes: dict[str, str], name: str) -> int:
    return max(int(attributes.get(name, 1)), 1)
