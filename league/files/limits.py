"""How large a file may be."""

from typing import IO

from gameplugins.contract import _
from league.files.errors import FileTooLarge

MAX_BYTES = 10 * 1024 * 1024
MAX_SHARED_BYTES = 5 * MAX_BYTES  # unpacked, of what all sheets of a workbook have in common
MAX_ROWS = 100_000  # below the headings
MAX_COLUMNS = 1_000
MAX_CELLS = 3_000_000  # a workbook's empty cells between the filled ones take memory too


def enough_of(file: IO[bytes]) -> bytes:
    """One byte too many is enough to tell that it is too large."""
    return file.read(MAX_BYTES + 1)


def size_of(content: bytes | str) -> int:
    return len(content if isinstance(content, bytes) else content.encode(errors="replace"))


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise FileTooLarge(_("The file holds more than 10 MB. Split it into smaller files."))


def check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        raise FileTooLarge(
            _("The sheet holds more than 10 MB once it is unpacked. Save it as CSV, or split it.")
        )


def check_shared(size: int) -> None:
    if size > MAX_SHARED_BYTES:
        raise FileTooLarge(
            _("The workbook holds more than 50 MB once it is unpacked. Save the sheet as CSV.")
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise FileTooLarge(_("The file has more than 100,000 rows. Split it into smaller files."))


def check_width(row: int, columns: int, rows: int = 1) -> None:
    if columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise FileTooLarge(
            _("The file has too many columns. Delete those that aren't needed."), row=row
        )
