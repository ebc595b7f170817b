"""Measures a sheet before calamine lays it out."""

import io
import zipfile
from collections.abc import Mapping
from typing import Protocol
from xml.parsers import expat

from league.files.limits import MAX_COLUMNS, check_rows, check_unpacked, check_width
from league.files.text import unknown_format

UNSAVED = "#FORMULA!"  # stands for a formula whose value was never saved
TOP_ROWS = 40  # by which a sheet is judged
TOP_BYTES = 256 * 1024


class Gauge:
    """Stops at the first cell that is past a limit. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.height = self.width = self.text_size = 0
        self.faults: dict[tuple[int, int], str] = {}  # error cells, which calamine leaves empty

    def cell(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.height, self.width = max(self.height, row), max(self.width, column)
            check_rows(self.height - 1)
            check_width(row, self.width, self.height)

    @property
    def fits_a_top(self) -> bool:
        """The tops of all sheets are laid out at once, and a row can stand for thousands."""
        return self.height * self.width <= TOP_ROWS * MAX_COLUMNS and self.text_size <= TOP_BYTES

    def text(self, size: int) -> None:
        """Text that is stored once takes memory for each cell that shows it."""
        self.text_size += size
        check_unpacked(self.text_size)


class Workbook(Protocol):
    names: list[str]  # of the sheets, in order

    def measure(self, name: str, *, top: bool) -> tuple[bytes, Gauge]:
        """The format's own bytes for a sheet, or for its first rows."""

    def pack(self, sheets: Mapping[str, bytes]) -> bytes:
        """A workbook in which only these sheets have cells."""


class XmlWalk:
    """Subclasses hear of each element by its name without a prefix."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def characters(self, text: str) -> None:
        pass

    def walk(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda name, given: self.start(name.rpartition(":")[2], given)
        parser.EndElementHandler = lambda name: self.end(name.rpartition(":")[2])
        parser.CharacterDataHandler = self.characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)

    def _doctype(self, *declaration: object) -> None:
        raise ValueError("Workbooks declare no entities.")


def unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo, most: int) -> bytes:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise unknown_format()
    with archive.open(part) as file:
        return file.read(min(most, part.file_size))


def zipped(parts: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()
