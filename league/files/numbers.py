"""Numbers as people write them: 0,5 and 0.5 and ½."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from gameplugins.contract import InvalidInput, _
from gameplugins.contract.values import exact
from league.files.choices import DecimalMark
from league.files.errors import UnreadableFile, quoted

_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1.234 is a thousand times 1,234, or not
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?")
_FRACTION = re.compile(r"(-?)(?:(\d{1,9}) +)?([13])/([24])")
_COUNTED = re.compile(
    r"(?:[^\W\d]+\.? ?|#)?(\d{1,9})(?:\.|e|st|nd|rd|th|ste|de|er|[rdt][oa])?(?: [^\W\d]+)?"
)


def _plain(cell: str) -> str:
    spaced = re.sub("[¼½¾]", r" \g<0>", cell)
    text = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").replace("’", "'")
    text = re.sub("[-−–] *", "-", text.strip())
    return re.sub(r"^\((\d.*)\)$|^(\d[^-]*)-$", r"-\1\2", text)  # an accountant's (3) and 3-


def decimal_mark_of(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that these numbers show to be the decimal one, if they agree."""
    marks: set[DecimalMark] = {
        "," if "," in cell else "."
        for cell in cells
        if re.fullmatch(r"[+-]?\d*[.,]\d+", cell) and not _EITHER.fullmatch(cell)
    }
    return marks.pop() if len(marks) == 1 else None


def read_number(cell: str, row: int, mark: DecimalMark | None = None) -> Fraction:
    if len(cell) < 10 and cell.isdecimal():
        return Fraction(int(cell))
    text = _plain(cell)
    if part := _FRACTION.fullmatch(text):
        size = int(part[2] or 0) + Fraction(int(part[3]), int(part[4]))
        return -size if part[1] else size
    either = _EITHER.fullmatch(text)
    if either and mark is None:
        raise UnreadableFile(
            _("%(cell)s can be a whole number or have three decimals. Choose the decimal mark.")
            % {"cell": quoted(cell)},
            row=row,
            question="decimal_mark",
        )
    if (grouped := _GROUPED.fullmatch(text)) and not (either and grouped[2] == mark):
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    if len(text) > 40 or not _DECIMAL.fullmatch(text):
        raise UnreadableFile(_("%(cell)s is not a number.") % {"cell": quoted(cell)}, row=row)
    try:
        return exact(text.replace(",", "."))
    except InvalidInput as invalid:
        raise UnreadableFile(f"{quoted(cell)}: {invalid}", row=row) from None


def counting_number(cell: str) -> int | None:
    """A round, table, seed or place: 3, 3.0, 3e, R3 or "Tafel 3". None for anything else."""
    text = cell if cell.isascii() else _plain(re.sub(r"(?<=\d)\.?[ºª°]", "", cell))
    if counted := _COUNTED.fullmatch(text):
        return int(counted[1]) or None
    if len(text) < 20 and _DECIMAL.fullmatch(text):
        number = float(text.replace(",", "."))
        return int(number) if 1 <= number < 10**9 and number.is_integer() else None
    return None


def plain_number(number: float) -> str:
    """Text that `read_number` can take in one way only."""
    text = f"{number:.15g}"  # a spreadsheet's own precision, which hides 0.1 + 0.2
    return f"{text}0" if _EITHER.fullmatch(text) else text
