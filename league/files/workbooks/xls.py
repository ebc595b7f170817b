"""Excel's workbook until 2007: one stream of records, each with a kind and a length."""

import struct
from collections.abc import Iterator, Mapping

from league.files.limits import check_shared
from league.files.text import unknown_format
from league.files.workbooks import compound
from league.files.workbooks.gauge import TOP_ROWS, Gauge

Record = tuple[int, bytes]

_BEGIN, _END, _SHEET, _PASSWORD, _STRINGS, _MORE = 0x809, 0x0A, 0x85, 0x2F, 0xFC, 0x3C
_FORMULA, _ITS_TEXT, _SHARED_TEXT, _NUMBERS, _TRUTH_OR_ERROR = 0x06, 0x207, 0xFD, 0xBD, 0x205
_CELLS = {_FORMULA, _SHARED_TEXT, _NUMBERS, _TRUTH_OR_ERROR, 0x203, 0x204, 0xD6, 0x27E}
_SETTINGS = {_BEGIN, 0x42, 0x22, 0x41E, 0xE0}  # the code page, the first year, and formats
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
_EXCEL_97 = b"\x00\x06"


class Xls:
    def __init__(self, data: bytes) -> None:
        self.stream = compound.stream_in(data, ["Workbook", "Book"]) or b""
        if self.stream[4:6] != _EXCEL_97:
            raise unknown_format()
        self.shared: list[Record] = []
        self.sheets: dict[str, bytes] = {}  # each one's record, which starts with its offset
        strings: list[bytes] = []
        begun = 0
        for kind, body in _records(self.stream, 0):
            begun = begun if kind == _MORE else kind
            if kind == _PASSWORD:
                raise unknown_format()
            if kind == _SHEET:
                self.sheets[_name(body)] = body
            elif kind in _SETTINGS or begun == _STRINGS:
                self.shared.append((kind, body))
                strings += [body] if begun == _STRINGS else []
        self.string_sizes = list(_string_sizes(strings)) if strings else []
        self.names = list(self.sheets)

    def measure(self, name: str, *, top: bool) -> tuple[bytes, Gauge]:
        (offset,) = struct.unpack_from("<I", self.sheets[name])
        gauge, kept = Gauge(), []
        for kind, body in _records(self.stream, offset):
            if kind in _CELLS:
                row, column = struct.unpack_from("<HH", body)
                if top and row >= TOP_ROWS:
                    break
                last = struct.unpack("<H", body[-2:])[0] if kind == _NUMBERS else column
                gauge.cell(row + 1, max(column, last) + 1)
                if kind == _SHARED_TEXT:
                    gauge.text(self.string_sizes[struct.unpack_from("<I", body, 6)[0]])
                elif error := _error(kind, body):
                    gauge.faults[row + 1, column + 1] = error
            if kind in _CELLS or kind in (_BEGIN, _ITS_TEXT):
                kept.append((kind, body))
        return _joined(kept), gauge

    def pack(self, sheets: Mapping[str, bytes]) -> bytes:
        offset = len(_joined([*self.shared, *((_SHEET, self.sheets[name]) for name in sheets)]))
        index = []
        for name, cells in sheets.items():
            index.append((_SHEET, struct.pack("<I", offset) + self.sheets[name][4:]))
            offset += len(cells)
        stream = _joined([*self.shared, *index]) + b"".join(sheets.values())
        return compound.holding("Workbook", stream)


def _records(stream: bytes, at: int) -> Iterator[Record]:
    """Up to the end of the part that starts here."""
    while True:
        kind, length = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + length]
        at += 4 + length


def _joined(records: list[Record]) -> bytes:
    ended = [*records, (_END, b"")]
    return b"".join(struct.pack("<HH", kind, len(body)) + body for kind, body in ended)


def _name(sheet: bytes) -> str:
    return sheet[8:].decode("utf-16-le" if sheet[7] & 1 else "latin-1")[: sheet[6]]


def _error(kind: int, body: bytes) -> str:
    if kind == _TRUTH_OR_ERROR and body[7]:
        return _ERRORS.get(body[6], "#N/A")
    if kind == _FORMULA and body[6] == 2 and body[12:14] == b"\xff\xff":
        return _ERRORS.get(body[8], "#N/A")
    return ""


def _string_sizes(records: list[bytes]) -> Iterator[int]:
    """A string may run on in the next record, which then says anew how wide its letters are."""
    check_shared(8 * struct.unpack_from("<I", records[0], 4)[0])
    at, letters, width, extra = 8, 0, 1, 0
    for body in records:
        if letters:
            at, width = 1, 1 + (body[0] & 1)
        while at < len(body):
            if not letters and not extra:
                letters, flags = struct.unpack_from("<HB", body, at)
                at, width = at + 3, 1 + (flags & 1)
                yield letters
                for flag, size, each in ((8, 2, 4), (4, 4, 1)):  # fonts, and pronunciation
                    if flags & flag:
                        extra += each * int.from_bytes(body[at : at + size], "little")
                        at += size
            taken = min(letters, (len(body) - at) // width)
            at, letters = at + taken * width, letters - taken
            if letters:
                break
            taken = min(extra, len(body) - at)
            at, extra = at + taken, extra - taken
        at = 0
