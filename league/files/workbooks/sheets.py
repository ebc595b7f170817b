"""Opens a workbook of any format, and reads the sheets that are picked."""

import datetime
import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gameplugins.contract import _
from league.files.errors import FileTooLarge, UnreadableFile
from league.files.limits import check_rows, check_unpacked, check_width
from league.files.numbers import plain_number
from league.files.text import unknown_format
from league.files.workbooks import compound, ods, xlsx
from league.files.workbooks.gauge import Gauge, Workbook, unpacked
from league.files.workbooks.xls import Xls

_ZIP = b"PK\x03\x04"
_MAX_SHEETS = 100
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    struct.error,
    EOFError,
    LookupError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]  # from the first, blank ones too


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, compound.MAGIC))


def read_sheets(data: bytes, pick: Callable[[list[Sheet]], Sequence[Sheet]]) -> list[Sheet]:
    """`pick` is shown the top of each sheet that has something in it."""
    with _damage_named():
        book = _open(data)
        tops = {}
        for name in book.names[:_MAX_SHEETS]:
            with suppress(FileTooLarge):  # which matters only if it is picked
                content, gauge = book.measure(name, top=True)
                if gauge.fits_a_top:
                    tops[name] = content, gauge
        too_large = set(book.names[:_MAX_SHEETS]) - set(tops)
        found = _cells(book, tops)
        found.update((name, []) for name in too_large)
    sheets = [Sheet(name, found[name]) for name in book.names if name in found]
    picked = pick([x for x in sheets if x.name in too_large or any(map(any, x.rows))])
    with _damage_named():
        whole: dict[str, tuple[bytes, Gauge]] = {}
        for sheet in picked:
            whole[sheet.name] = book.measure(sheet.name, top=False)
            _check_together(list(whole.values()))
        found = _cells(book, whole)
        return [Sheet(each.name, found.get(each.name, [])) for each in picked]


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except UnreadableFile:
        raise
    except BaseException as error:
        # A panic in calamine's Rust code has a class that can't be imported.
        if not isinstance(error, _DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise UnreadableFile(_("The workbook is damaged. Open it and save it again.")) from None


def _open(data: bytes) -> Workbook:
    if not data.startswith(_ZIP):
        return Xls(data)
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = {part.filename.lower(): part for part in archive.infolist()}
    if xlsx.WORKBOOK in parts:
        return xlsx.Xlsx(archive)
    if "mimetype" in parts and unpacked(archive, parts["mimetype"], 100).startswith(ods.MIMETYPE):
        return ods.Ods(archive)
    raise unknown_format()


def _check_together(measured: list[tuple[bytes, Gauge]]) -> None:
    check_unpacked(sum(max(len(content), gauge.text_size) for content, gauge in measured))
    height = sum(gauge.height for _content, gauge in measured)
    check_rows(height - len(measured))
    check_width(1, max(gauge.width for _content, gauge in measured), height)


def _cells(book: Workbook, sheets: Mapping[str, tuple[bytes, Gauge]]) -> dict[str, list[list[str]]]:
    """Of those that are ordinary sheets, and not hidden."""
    if not sheets:
        return {}
    packed = book.pack({name: content for name, (content, _gauge) in sheets.items()})
    opened = CalamineWorkbook.from_filelike(io.BytesIO(packed))
    found = {}
    for each in opened.sheets_metadata:
        is_shown = each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        if is_shown and each.name in sheets:
            cells = opened.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
            found[each.name] = rows = [[_text(cell) for cell in row] for row in cells]
            for (row, column), fault in sheets[each.name][1].faults.items():
                rows += [[] for _missing in range(row - len(rows))]
                rows[row - 1] += [""] * (column - len(rows[row - 1]))
                rows[row - 1][column - 1] = fault
    # As wide as its last value, whatever empty cells the format happens to store.
    for rows in found.values():
        width = max((n + 1 for row in rows for n, cell in enumerate(row) if cell), default=0)
        rows[:] = [row[:width] + [""] * (width - len(row)) for row in rows]
    return found


def _text(cell: object) -> str:
    if isinstance(cell, float | bool):  # an ods file may keep TRUE as 1
        return plain_number(cell)
    if isinstance(cell, datetime.datetime):
        return cell.isoformat().removesuffix("T00:00:00")
    return str(cell)
