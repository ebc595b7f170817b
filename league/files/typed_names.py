"""Names that are typed into a box. Each line is read as a line of a pasted list would be."""

import re
from dataclasses import dataclass, replace

from gameplugins.contract import _
from league.files.errors import UnreadableFile, quoted
from league.files.outline import GridRow
from league.files.people import (
    ADDRESS,
    BETWEEN_PARTNERS,
    Person,
    is_particle,
    is_spanish_surname_first,
    listed_people,
    with_ampersands,
)
from league.files.text import tidy

_IN_QUOTES = re.compile(r'["“”„]([^"“”„]+)["“”]')
_UNBROKEN = re.compile(f"{_IN_QUOTES.pattern}|<[^<>]*>|{ADDRESS.pattern}")
_BETWEEN_PEOPLE = re.compile(f"(?:{BETWEEN_PARTNERS.pattern}|[,;])(?=[^&/+,;]*[^\\W\\d_])")
_LIKE_AN_ADDRESS = re.compile(r"\S@|@\S+\.\w")


@dataclass(frozen=True, slots=True)
class TypedLine:
    number: int
    text: str
    people: tuple[Person, ...]  # none in a heading, or in a list's empty place
    exact: frozenset[str]  # the names that stood in quotation marks


def read_typed_line(number: int, text: str) -> TypedLine:
    """Raises `UnreadableFile`."""
    text = tidy(text)
    found = [] if text.endswith(":") else listed_people(GridRow(number, _cells(text)))
    people, exact = [], set()
    for person in found:
        if _LIKE_AN_ADDRESS.search(person.name):
            message = _("%(cell)s has an email address that can't be read. Correct or remove it.")
            raise UnreadableFile(message % {"cell": quoted(text)}, row=number)
        if inner := _IN_QUOTES.fullmatch(person.name):
            person = replace(person, name=inner[1].strip())
            exact.add(person.name)
        people.append(person)
    return TypedLine(number, text, tuple(people), frozenset(exact))


def _cells(text: str) -> tuple[str, ...]:
    """One for each person, and perhaps one for their address."""
    masked = _UNBROKEN.sub(lambda found: "x" * len(found[0]), text)
    gaps = list(_BETWEEN_PEOPLE.finditer(with_ampersands(masked)))
    starts = [0, *(gap.end() for gap in gaps)]
    ends = [*(gap.start() for gap in gaps), len(text)]
    cells = [text[start:end].strip(" ,;") for start, end in zip(starts, ends, strict=True)]
    named = [cell for cell in cells if not ADDRESS.fullmatch(cell.strip("<>()"))]
    if named == cells[:2] and gaps and gaps[0][0] == "," and _is_surname_first(*named):
        return (", ".join(named), *cells[2:])
    return tuple(cells)


def _is_surname_first(before: str, after: str) -> bool:
    """So "Jong, Kees de" is one person, and "Tom Vos, Jan Smit" is two."""
    words = ([word for word in part.split() if not is_particle(word)] for part in (before, after))
    is_short = min(map(len, words)) < 2
    return "@" not in before and (is_short or is_spanish_surname_first(f"{before}, {after}"))
