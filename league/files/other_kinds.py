"""Files that are no spreadsheet, each named for what it is, with what to do instead."""

import io
import re
import zipfile

from gameplugins.contract import N_, _
from league.files.errors import UnreadableFile

_COPY = N_("Open it, and copy the list or the table into a spreadsheet or a text file.")
_RETYPE = N_("Type what it shows into a spreadsheet or a text file.")
_SAVE = N_("Open it in its own program, and save it as xlsx or CSV.")
_EXPORT = N_("Export a list or a table from the program that made it, as xlsx or CSV.")

_Kind = tuple[str, str]  # what it is, and the advice
_DOCUMENT = (N_("a document from Word or another word processor"), _COPY)
_IMAGE = (N_("an image"), _RETYPE)
_ARCHIVE = (N_("a compressed archive"), N_("Unpack it, and import the file that is in it."))
_BACKUP = (
    N_("a backup or a download of Clubnight's data"),
    N_("Whoever runs the site can put a backup back with the command “clubnight restore”."),
)

_BY_BYTES: dict[bytes, _Kind] = {
    rb"%PDF": (N_("a PDF document"), _COPY),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|mif|avif)": _IMAGE,
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": _ARCHIVE,
    rb"SQLite format 3\0": (N_("a database"), _EXPORT),
}
_BY_TEXT: dict[str, _Kind] = {
    r"\{\\rtf": _DOCUMENT,
    r"(?is)(<\?xml[^>]*>\s*)?(<!doctype )?<?svg[ >][^\n]*(xmlns|w3\.org)": _IMAGE,
    r"(?is)(<\?xml[^>]*>\s*)?<(!doctype|!--|(html|head|meta|body|table|div|style)[\s>])": (
        N_("a web page"),
        _COPY,
    ),
    r"<\?xml": (N_("an XML file"), _SAVE),
    r'(?s)\{\s*".*"(plays|playerRefId|userInfo|challenges|bggId)"\s*:': (
        N_("an export from BG Stats"),
        N_("Import it as plays."),
    ),
    r'\[?\s*\{\s*"|\[\s*(\[|"[^"\n]*"\s*[,\]])': (N_("a JSON file"), _EXPORT),
    r"(?s)(.*\n)?001 [ \d]{3}\d [^\n]{60}": (N_("a chess tournament report (TRF)"), _EXPORT),
    r'\[(Event|Site|White) "': (N_("a file of chess games (PGN)"), _EXPORT),
    r"BEGIN:V(CARD|CALENDAR)": (N_("a file of contacts or appointments"), _EXPORT),
}
_BY_PART: dict[str, _Kind | None] = {
    "xl/workbook.xml": None,
    "word/document.xml": _DOCUMENT,
    "ppt/presentation.xml": (N_("a presentation"), _COPY),
    "index/document.iwa": (N_("a file from Apple's Numbers or Pages"), _SAVE),
    "xl/workbook.bin": (N_("a binary workbook (xlsb)"), _SAVE),
    "manifest.json": _BACKUP,
}
# Office's older files are containers, which name their streams in UTF-16.
_OLE = b"\xd0\xcf\x11\xe0"
_BY_STREAM: dict[str, _Kind] = {
    "EncryptedPackage": (N_("a file with a password"), N_("Save it without the password.")),
    "WordDocument": _DOCUMENT,
}


def refuse_other_bytes(data: bytes) -> None:
    if data.startswith(b"PK\x03\x04"):
        _refuse(_zipped(data))
    elif data.startswith(_OLE) and "Workbook\0".encode("utf-16-le") not in data:
        _refuse(
            next((x for name, x in _BY_STREAM.items() if name.encode("utf-16-le") in data), None)
        )
    else:
        _refuse(
            next((x for start, x in _BY_BYTES.items() if re.match(start, data, re.DOTALL)), None)
        )


def refuse_other_text(text: str) -> None:
    top = text[:20_000].lstrip("\ufeff \t\r\n").replace("\r", "\n")
    _refuse(next((kind for start, kind in _BY_TEXT.items() if re.match(start, top)), None))


def _zipped(data: bytes) -> _Kind | None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name.lower() for name in archive.namelist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        return None  # the workbook's reader says that it is damaged
    if "content.xml" in parts:  # OpenDocument starts with its type, uncompressed
        return _DOCUMENT if b"opendocument.text" in data[:200] else None
    return next((kind for part, kind in _BY_PART.items() if part in parts), _ARCHIVE)


def _refuse(kind: _Kind | None) -> None:
    if kind:
        message = _("This is %(kind)s. That kind of file can't be imported here.")
        raise UnreadableFile(f"{message % {'kind': _(kind[0])}} {_(kind[1])}")
