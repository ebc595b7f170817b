"""Bytes to text, and text to a tidy cell."""

import codecs
import re
import unicodedata

from gameplugins.contract import _
from league.files.encodings import decode_legacy, repaired
from league.files.errors import UnreadableFile
from league.files.questions import Questions

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
# Colour codes, soft hyphens, zero-width spaces and direction marks. Joiners stay: emoji need them.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff"
    r"\ud800-\udfff]"
)
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
SHEET_ERROR = re.compile(r"#(N/[ABV]|NV|[A-Z_]+[!?]|[A-Z]+/0!)|Err:\d{3}|#{3,}")
_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def decode(data: bytes, questions: Questions | None = None) -> str:
    """A doubt about the encoding is added to `questions`."""
    questions = questions or Questions()
    try:
        text = _decode(data, questions)
    except UnicodeDecodeError:
        raise UnreadableFile(
            _("The file's text encoding is unknown. Save it as xlsx or as CSV UTF-8.")
        ) from None
    if len(_BINARY.findall(text[:2000])) > 2 or data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unknown_format()
    return text


def _decode(data: bytes, questions: Questions) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding)
    # In UTF-16, every other byte of Latin text is zero.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > len(data[:2000]) / 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return repaired(data.decode(), questions)
    except UnicodeDecodeError:
        return decode_legacy(data, questions)


def unknown_format() -> UnreadableFile:
    return UnreadableFile(
        _("This kind of file can't be read. Save it as xlsx or CSV without a password.")
    )


def tidy(cell: str) -> str:
    """One line with single spaces, composed accents and nothing invisible."""
    if cell.isascii() and cell.isprintable():
        return " ".join(cell.split())
    visible = _INVISIBLE.sub("", cell).translate(_FULL_WIDTH)
    return unicodedata.normalize("NFC", _SPACE.sub(" ", visible).strip())


_FORMULA = re.compile(r"'*[=+\-@]")


def guard_formula(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running the text in a CSV file as a formula."""
    return f"'{cell}" if _FORMULA.match(cell.lstrip()) else cell


def unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
