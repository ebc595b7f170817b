"""Files to download, for the pages, the API and the admin alike."""

import re
import unicodedata
from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import get_language

from league.files import CONTENT_TYPES, ExportTable, Format, write_table

ZIP = "application/zip"
TYPES: dict[str, str] = {"zip": ZIP, "ics": "text/calendar; charset=utf-8"}


def table_download(
    request: HttpRequest, table: ExportTable, format: Format, *, of: str
) -> HttpResponse:
    """Named after what it is `of`. A CSV suits the reader's Excel, or that of `?language=`."""
    language = request.GET.get("language") or _language_and_region(request)
    return download(write_table(table, format, language=language), f"{of} {table.title}", format)


def _language_and_region(request: HttpRequest) -> str:
    """The page's language, with the region that the browser gives for it, such as es-MX."""
    language = get_language() or "en"
    found = re.search(rf"\b{language}-\w+", request.headers.get("Accept-Language", ""))
    return found[0] if found else language


def download(content: bytes, name: str, format: Format | Literal["zip", "ics"]) -> HttpResponse:
    response = HttpResponse(content, (TYPES | CONTENT_TYPES)[format])
    disposition = content_disposition_header(True, f"{file_stem(name)}.{format}")
    response["Content-Disposition"] = str(disposition)
    response["Cache-Control"] = "private, no-cache"
    return response


def file_stem(name: str) -> str:
    """Only the letters and digits of users' text, short enough for any file system."""
    kept = (each if each.isalnum() else " " for each in unicodedata.normalize("NFKC", name))
    return "-".join("".join(kept).lower().split())[:60].strip("-") or "clubnight"
