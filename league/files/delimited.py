"""Text to rows of cells, by whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from gameplugins.contract import _
from league.files.errors import UnreadableFile
from league.files.headings import heading

_ALIGNED = "  "  # columns lined up with spaces
_USUAL = ("\t", ";", ",", "|")
_RARE = (":", "~", "^", _ALIGNED, " ")  # these occur in names too, so only headings prove them
_LINES = "\x1f"  # no separator: each line is one cell
_END = "\x1e"
_SEP_LINE = re.compile(r'\s*"?sep=([^\n"])"?[;,\t ]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)
# What a chat's export puts before each message.
CHAT_STAMP = re.compile(r"\[[\d/.:,\- ]{8,}(?:[AP]M)?\] |[\d/.\-]{6,10},? [\d:]{4,8}(?: [AP]M)? - ")


def split_text(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that isn't empty, with its number."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n")
    text = _FENCE.sub("", re.sub("[\r\x85\u2028\u2029]", "\n", text))
    text = text.replace("\0", "").replace(_LINES, " ").replace(_END, " ")
    if declared := _SEP_LINE.match(text):
        return _rows(text[declared.end() :], declared[1])
    return _rows(text, _separator(text))


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    if separator == _ALIGNED:
        text, separator = re.sub(r"(?<=\S) {2,}", "\t", text), "\t"
    # The last line comes back as a row of its own only if every quotation mark was closed.
    lines = chain(io.StringIO(text), [_END])
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator), start=1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            if any(cells):
                yield number, cells
    except csv.Error:
        raise UnreadableFile(
            _("A cell is far too long. Look for a quotation mark that is never closed."),
            row=number + 1,
        ) from None
    raise UnreadableFile(_("A quotation mark is opened here and never closed."), row=number)


def _separator(text: str) -> str:
    """The one that shows most headings or, failing that, splits most lines alike."""
    top = text.lstrip()[:20_000]
    if CHAT_STAMP.match(top):
        return _LINES
    samples = {each: _sample(top, each) for each in (*_USUAL, *_RARE, _LINES)}
    for candidates in (_USUAL, _RARE):
        best = max(candidates, key=lambda each: _headings(samples[each], exact=each in _RARE))
        if _headings(samples[best], exact=best in _RARE) > 1:
            return best
    best = max(_USUAL, key=lambda each: _rows_split_alike(samples[each]))
    first = next(iter(samples[best]), [])
    one_column = len(first) == 1 and heading(first[0]) and not _headings(samples[best][1:])
    return _LINES if one_column and best == "," else best


def _sample(text: str, separator: str) -> list[list[str]]:
    return list(islice((row for row in _reader(text, separator) if any(row)), 60))


def _headings(rows: list[list[str]], *, exact: bool = False) -> int:
    """The most headings in one row. With `exact`, only a row with nothing else counts."""
    most = 0
    for row in rows[:30]:
        found = [heading(cell) for cell in row[:100] if cell]
        if exact and any(separator in cell for cell in row for separator in _USUAL):
            continue
        if not exact or (all(found) and len({each.role for each in found if each}) > 1):
            most = max(most, sum(each is not None for each in found))
    return most


def _rows_split_alike(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
