"""Excel's workbook: a zip file with a part for each sheet."""

import posixpath
import re
import zipfile
from collections.abc import Mapping
from itertools import islice

from league.files.headings import column_index
from league.files.limits import MAX_BYTES, MAX_SHARED_BYTES, check_shared, check_unpacked
from league.files.workbooks.gauge import (
    TOP_BYTES,
    TOP_ROWS,
    UNSAVED,
    Gauge,
    XmlWalk,
    unpacked,
    zipped,
)

WORKBOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_STRINGS = "xl/sharedstrings.xml"
_SHARED = ("_rels/.rels", WORKBOOK, _LINKS, "xl/styles.xml", _STRINGS)
_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d{1,10})")
_ROW_END = re.compile(rb"</(\w{1,20}:|)row>")


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.parts = {part.filename.lower(): part for part in archive.infolist()}
        shared = [self.parts[name] for name in _SHARED if name in self.parts]
        check_shared(sum(part.file_size for part in shared))
        self.shared = {x.filename: unpacked(archive, x, MAX_SHARED_BYTES) for x in shared}
        self.index = _Index()
        for xml in self.shared.values():
            self.index.walk(xml)
        self.names = list(self.index.links)

    def measure(self, name: str, *, top: bool) -> tuple[bytes, Gauge]:
        part = self._part(name)
        if top:
            xml = _top(unpacked(self.archive, part, TOP_BYTES))
        else:
            check_unpacked(part.file_size)
            xml = unpacked(self.archive, part, MAX_BYTES)
        cells = _Cells(self.index.string_sizes)
        cells.walk(xml)
        return xml, cells.gauge

    def pack(self, sheets: Mapping[str, bytes]) -> bytes:
        return zipped(self.shared | {self._part(x).filename: xml for x, xml in sheets.items()})

    def _part(self, name: str) -> zipfile.ZipInfo:
        target = self.index.targets[self.index.links[name]].lower()
        path = target if target.startswith("xl/") else posixpath.join("/xl", target)
        return self.parts[path.lstrip("/")]


def _top(xml: bytes) -> bytes:
    ends = list(islice(_ROW_END.finditer(xml), TOP_ROWS))
    if not ends:
        return xml
    prefix = ends[-1][1]
    return xml[: ends[-1].end()] + b"</%ssheetData></%sworksheet>" % (prefix, prefix)


class _Index(XmlWalk):
    """Where each sheet is, and how long each shared string."""

    def __init__(self) -> None:
        self.links: dict[str, str] = {}
        self.targets: dict[str, str] = {}
        self.string_sizes: list[int] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si":
            self.string_sizes.append(0)
        elif tag == "sst":
            check_shared(8 * int(attributes.get("uniqueCount", 0)))
        elif tag == "sheet":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            self.links[attributes["name"]] = link
        elif tag == "Relationship":
            self.targets[attributes["Id"]] = attributes["Target"]

    def characters(self, text: str) -> None:
        if self.string_sizes:
            self.string_sizes[-1] += len(text)


class _Cells(XmlWalk):
    def __init__(self, string_sizes: list[int]) -> None:
        self.string_sizes = string_sizes
        self.gauge = Gauge()
        self.row = self.column = 0
        self.kind = self.value = ""
        self.has_formula = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self.column += 1
            self.kind, self.value, self.has_formula = attributes.get("t", ""), "", False
            if "r" in attributes:
                if not (at := _REFERENCE.fullmatch(attributes["r"])):
                    raise ValueError("Not a cell reference.")
                self.column, self.row = column_index(at[1]) + 1, int(at[2])
        elif tag in ("v", "is", "f"):
            self.value = ""
            self.has_formula |= tag == "f"
            self.gauge.cell(self.row, self.column)

    def characters(self, text: str) -> None:
        self.value = (self.value + text).lstrip()[:100]  # enough for an index or an error

    def end(self, tag: str) -> None:
        if tag == "f":
            self.value = ""
        elif tag == "v" and self.kind == "s" and self.value.strip():
            self.gauge.text(self.string_sizes[int(self.value)])
        elif tag == "c" and self.kind == "e":
            self.gauge.faults[self.row, self.column] = self.value.strip()[:20]
        elif tag == "c" and self.has_formula and self.kind != "str" and not self.value.strip():
            self.gauge.faults[self.row, self.column] = UNSAVED
