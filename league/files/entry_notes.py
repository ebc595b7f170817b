"""What a sign-up sheet notes beside the names: who has paid, categories and ratings.

A cell that can't be understood costs a warning and never the row, which is still an entry.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from gameplugins.contract import _
from league.engine.prize_settings import HIGHEST_RATING
from league.files.errors import UnreadableFile, quoted
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.numbers import read_number
from league.files.outline import GridRow
from league.files.people import checked_name, name_key

T = TypeVar("T")

NOTE_ROLES = (ColumnRole.PAID, ColumnRole.CATEGORY, ColumnRole.RATING)

_HEADINGS = {
    ColumnRole.PAID: r"paid|payments?|betaald|betaling|betaalstatus|voldaan"
    r"|pagad[oa]s?|pagos?|abonad[oa]",
    ColumnRole.CATEGORY: r"categor(y|ies|ie|ieen|ias?)|^cat$|class|klasse|clase|age group"
    r"|leeftijds(categorie|groep|klasse)",
    ColumnRole.RATING: r"ratings?|rtg|elo|speelsterkte",
}
# "Not paid", "To be paid" and "Payment method" don't say that someone has.
_OTHER_HEADINGS = re.compile(
    r"\b(not|to be|will|how|by|due|method|type|reference|id|niet|te|hoe|door|via|no|sin|por"
    r"|forma|metodo|como|name|naam|nombre|e?mail)\b"
)
_PAID = re.compile(r"paid|betaald|voldaan|pagad[oa]|abonad[oa]")
_YES = re.compile(
    rf"[xvyjs]|yes|ja|si|ok|true|waar|verdadero|done|{_PAID.pattern}"
    r"|cash|card|bank|transfer|online|paypal|contant|pin|tikkie|ideal|overgemaakt"
    r"|efectivo|tarjeta|transferencia|bizum"
)
_NO = re.compile(
    r"n|no|not|nee|niet|nog|false|onwaar|falso|unpaid|onbetaald|impagad[oa]|sin|open|owes?|due"
    r"|pending|pendiente|debe|later|will"
)
_AT_THE_DOOR = {"door", "deur", "puerta"}  # still to come, unless it says "paid at the door"
_IN_PART = re.compile(r"half|helft|mitad|part\w*|deel\w*|parcial|deposit|of|van|refund\w*|terug\w*")
_CURRENCY = r"(?:[€$£]|eur|euros?|usd|gbp)? ?"
_AMOUNT = re.compile(rf"{_CURRENCY}(\d[\d.,]*)-? ?{_CURRENCY}", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/. ]+(de )?(\d{1,2}|[^\W\d]{3,10})\b.*|[^\W\d]{3,9}\.? \d{1,2}\b.*")
_BETWEEN_CATEGORIES = re.compile(r"[,;|]| [/+] |(?<=\w\w)/(?=\w\w)")
_NOTHING = {"", "n a", "na", "nvt", "n v t", "none", "geen", "ninguna", "unrated", "unr", "nr"}


@dataclass(frozen=True, slots=True)
class EntryNotes:
    """Empty wherever the sheet doesn't say."""

    has_paid: bool | None = None
    categories: tuple[str, ...] = ()
    rating: int | None = None

    def given(self) -> dict[str, Any]:
        """As the values of an entry's fields."""
        values = {
            "has_paid": self.has_paid,
            "categories": list(self.categories) or None,
            "rating": self.rating,
        }
        return {field: value for field, value in values.items() if value is not None}

    def with_repeat(self, other: "EntryNotes") -> "EntryNotes":
        """Of a pair that signed up twice, either may have paid."""
        return EntryNotes(
            self.has_paid or (self.has_paid if other.has_paid is None else other.has_paid),
            self.categories or other.categories,
            self.rating or other.rating,
        )


def find_note_columns(layout: TableLayout) -> None:
    """Only once the headings are found, or "Ada, paid" in a bare list would be taken for them."""
    for index, cell in enumerate(layout.heading_row.cells if layout.heading_row else ()):
        text = words(re.sub(r"(?i)\(.*\)|/ ?no\b", "", cell[:200]))
        if _OTHER_HEADINGS.search(text):
            continue
        for role, pattern in _HEADINGS.items():
            if re.search(rf"\b({pattern})\b", text):
                layout.columns[index] = Heading(role)
                break
    # Of a national and an international rating, the first counts. A pair may have one each.
    ratings = layout.having(ColumnRole.RATING)
    if len(layout.having(ColumnRole.PLAYER, ColumnRole.LAST_NAME)) < len(ratings):
        layout.drop(ratings[1:])


class NoteReader:
    def __init__(self, layout: TableLayout) -> None:
        self.layout = layout
        self.columns = {role: layout.having(role) for role in NOTE_ROLES}
        self.spellings: dict[str, str] = {}  # each category as it was first spelt

    def read(self, row: GridRow) -> EntryNotes:
        """With a column for each partner, both must have paid, and the rating is their mean."""
        paid = self._values(row, ColumnRole.PAID, _paid)
        ratings = [each for each in self._values(row, ColumnRole.RATING, _rating) if each]
        return EntryNotes(
            has_paid=all(paid) if paid else None,
            categories=tuple(dict.fromkeys(self._categories(row))),
            rating=round(sum(ratings) / len(ratings)) if ratings else None,
        )

    def _values(self, row: GridRow, role: ColumnRole, read: Callable[[str], T | None]) -> list[T]:
        values = []
        for column in self.columns[role]:
            cell = row[column]
            if (value := read(cell[:200])) is not None:
                values.append(value)
            elif words(cell) not in _NOTHING:
                message = _("%(cell)s isn't clear as “%(role)s”, so that cell is left out.")
                self.layout.warn(row, message % {"cell": quoted(cell), "role": role.label})
                self.layout.skip_cells(row, [column])
        return values

    def _categories(self, row: GridRow) -> Iterable[str]:
        """A tick stands for its column's heading, as under "Junior"."""
        headings = self.layout.heading_row or GridRow(0, ())
        for column in self.columns[ColumnRole.CATEGORY]:
            cell = row[column]
            if words(cell) in ("no", "nee", "false", "onwaar", "falso"):
                continue
            if words(cell) in ("x", "yes", "ja", "si", "true", "waar", "verdadero") or _ticks(cell):
                cell = headings[column]
            for part in (each.strip(" .") for each in _BETWEEN_CATEGORIES.split(cell)):
                if words(part) not in _NOTHING:
                    yield self.spellings.setdefault(name_key(part), checked_name(part, row))


def _ticks(cell: str) -> bool:
    return not set(cell).isdisjoint("✓✔✅☑☒√")


def _paid(cell: str) -> bool | None:
    if amount := _AMOUNT.fullmatch(cell):
        return bool(amount[1].strip("0.,"))
    said = words(cell).split()
    if "?" in cell or (said and words(cell) in _NOTHING) or any(map(_IN_PART.fullmatch, said)):
        return None
    if any(map(_NO.fullmatch, said)) or not set(cell).isdisjoint("✗✘❌☐"):
        return False
    if _AT_THE_DOOR.intersection(said):
        return bool(_PAID.fullmatch(said[0]))
    if _ticks(cell) or (said and _YES.fullmatch(said[0])) or _DATE.fullmatch(cell):
        return True
    return None


def _rating(cell: str) -> int | None:
    """0 for someone without one. "1.850" has a thousands mark, and "1850P" is provisional."""
    number = re.sub(r"(?<=\d) ?[pP*?]$", "", cell)
    try:
        rating = round(read_number(number, 0, "." if "," in number else ","))
    except UnreadableFile:
        return None
    return rating if 0 <= rating <= HIGHEST_RATING else None
