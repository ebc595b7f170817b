"""The people in a row: a name in one column or three, or a line of a pasted list."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from gameplugins.contract import _
from league.engine import names, spanish_names
from league.files.errors import UnreadableFile, quoted
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.text import SHEET_ERROR

BETWEEN_PARTNERS = re.compile(r" ?[&/+] ?(?!d )| (?:en|and) ")
_BETWEEN_NAMES = re.compile(r" ?[,;/&+|] ?| (?:and|en) ")
_SPANISH_AND = re.compile(r" (?:y |e (?=h?[ií]))", re.IGNORECASE)  # "Ana e Inés"
MAX_NAME = 100
NAME_ROLES = (
    ColumnRole.PLAYER,
    ColumnRole.FIRST_NAME,
    ColumnRole.INFIX,
    ColumnRole.LAST_NAME,
    ColumnRole.SECOND_LAST_NAME,
)

ADDRESS = re.compile(
    r"(?<![\w.+'%-])(?:mailto:)?(\w[\w.+'%-]{0,63}@(?:[^\W_][\w-]{0,62}\.){1,3}[^\W\d_]{2,24})"
    r"(?![\w@-]|\.\w)"
)
_NO_ADDRESS = re.compile(
    r"|anonymous|anoniem|anonimo|geen|none|nvt|n v t|n a|onbekend|ninguno|no( tiene)?|sin correo"
)
LIST_MARK = re.compile(r"(?:\d{1,4} ?[.):]|\d{1,4} [-–]|\d{1,4}(?= )|[-–*](?= )|[•·▪◦]) ?")


def name_key(name: str) -> str:
    """Also equal for "J. Smit" and "J Smit", as typed lists are loose with full stops."""
    return names.name_key(name.replace(".", " ")) or name


def is_particle(text: str) -> bool:
    return names.PARTICLES.issuperset(names.name_key(text).split())


def with_ampersands(text: str) -> str:
    """Turns a Spanish "y" between two people into "&". The text keeps its length."""

    def sign(found: re.Match[str]) -> str:
        if found[0].isupper() and not (text.isupper() and _looks_spanish(text)):  # an initial
            return found[0]
        before = re.split(r"[&/+;,]| y ", names.search_key(text[: found.start()][-MAX_NAME:]))[-1]
        after = re.split(r"[&/+;<(]| y ", names.search_key(text[found.end() :][:MAX_NAME]))[0]
        after = re.sub(r"(?<=,).*" if " " not in before.strip() else ",.*", "", after)
        is_one = spanish_names.joins_two_surnames(before.split(), after.split())
        return found[0] if is_one else " & "

    return _SPANISH_AND.sub(sign, text)


def _looks_spanish(text: str) -> bool:
    typed = words(text[: 4 * MAX_NAME]).split()
    return any(spanish_names.is_given_name(x) or spanish_names.is_surname(x) for x in typed)


def split_partners(cell: str) -> list[str]:
    """The two names in "Ada & Luis". Only for games with partners: "Jan en Alleman" is one."""
    return [name.strip() for name in BETWEEN_PARTNERS.split(with_ampersands(cell)) if name.strip()]


def split_names(cell: str, *, has_several: bool = False) -> list[str]:
    """Those in a list such as "Ada, Luis and Tom".

    "Perez, David" is one person, unless the cell is known to be one that `has_several`.
    """
    if not has_several and is_spanish_surname_first(cell):
        return [cell]
    return _BETWEEN_NAMES.split(with_ampersands(cell))


def is_spanish_surname_first(text: str) -> bool:
    """Such as "García López, María José"."""
    before, _comma, after = names.search_key(text).partition(",")
    is_alone = not _BETWEEN_NAMES.search(with_ampersands(after))
    return is_alone and spanish_names.is_surname_first(before.split(), after.split())


@dataclass(frozen=True, slots=True)
class Person:
    row: int
    name: str
    surname: str = ""  # where it had a column of its own, which settles how the name sorts
    email: str = ""


PersonColumns = dict[ColumnRole, int]


def person_columns(layout: TableLayout) -> list[PersonColumns]:
    """The columns of each person in a row. A role that comes again starts the next person."""
    people: dict[tuple[str, bool], list[PersonColumns]] = {}
    for index in layout.having(*NAME_ROLES):
        each = layout.columns[index]
        alike = people.setdefault(("", False) if layout.chosen else (each.mark, each.partner), [{}])
        if each.role in alike[-1]:
            alike.append({})
        alike[-1][each.role] = index
    found = [each for alike in people.values() for each in alike if set(each) != {ColumnRole.INFIX}]
    return sorted(found, key=lambda columns: min(columns.values()))


def read_person(
    layout: TableLayout, row: GridRow, columns: PersonColumns, email_column: int | None = None
) -> Person | None:
    whole, first, infix, *surnames = (row[columns.get(role)] for role in NAME_ROLES)
    last = " ".join(each for each in surnames if each != "-").strip()
    whole, email = _without_address(whole)
    if whole and first and not last and name_key(first) not in name_key(whole):
        whole, last = "", whole  # "Voornaam" and "Naam"
    elif whole and last and not first and not _has_surname(whole, last):
        whole, first = "", whole  # "Name" and "Surname"
    if not (whole or first or last):
        return None
    if cell := row[email_column]:
        if found := ADDRESS.search(cell):
            email = found[1].lower()
        elif not _NO_ADDRESS.fullmatch(words(cell)):
            layout.warn(
                row,
                _("%(cell)s is not an email address and was left out.") % {"cell": quoted(cell)},
            )
    name = whole or " ".join(part for part in (first, infix, last) if part)
    return as_matched(
        layout.choices.names,
        Person(row.number, checked_name(name, row), last, email),
    )


def _has_surname(name: str, surname: str) -> bool:
    """Martina has not, with the surname Martín. Tom McVos has, with Vos."""
    return f" {words(surname)} " in f" {words(name)} " or name.endswith(surname)


def as_matched(matches: Mapping[str, str], person: Person) -> Person:
    """Under the name of the member whom the organiser said this is, also as one of a pair."""
    if not matches:
        return person
    by_key = {name_key(written): meant for written, meant in matches.items()}
    name = by_key.get(name_key(person.name))
    partners = split_partners(person.name)
    if name is None and any(name_key(each) in by_key for each in partners):
        name = " & ".join(by_key.get(name_key(each), each) for each in partners)
    return replace(person, name=name) if name else person


def checked_name(name: str, row: GridRow) -> str:
    if len(name) > MAX_NAME:
        raise UnreadableFile(
            _("%(cell)s is too long for a name. Use at most %(most)s characters.")
            % {"cell": quoted(name), "most": MAX_NAME},
            row=row.number,
        )
    if SHEET_ERROR.fullmatch(name):
        raise UnreadableFile(
            _("%(cell)s is a spreadsheet's error, not a name.") % {"cell": quoted(name)},
            row=row.number,
        )
    return name


def has_addresses(layout: TableLayout, column: int) -> bool:
    return any("@" in cell for cell in layout.values(column))


def _without_address(text: str) -> tuple[str, str]:
    """Splits "Luis Peña <luis@example.org>"."""
    if "@" not in text or not (found := ADDRESS.search(text)):
        return text, ""
    before = text[: found.start()].rstrip(" <([,;:-–")
    after = text[found.end() :].lstrip(" >)],;:-–.")
    return f"{before} {after}".strip(), found[1].lower()


def listed_people(row: GridRow) -> list[Person]:
    """A name for each cell with letters in it. An address belongs to the name before it."""
    names: list[str] = []
    emails: dict[int, str] = {}
    for position, cell in enumerate(row.filled):
        mark = LIST_MARK.match(cell) if position == 0 else None
        name, email = _without_address(cell[mark.end() :] if mark else cell)
        if any(each.isalpha() for each in name):
            names.append(checked_name(name, row))
        if email:
            emails.setdefault(max(len(names) - 1, 0), email)
    return [Person(row.number, x, email=emails.get(n, "")) for n, x in enumerate(names)]


def drop_unused_names(layout: TableLayout) -> None:
    """Forms add name columns of their own, which stay empty or repeat the answer."""
    seen: list[list[str]] = []
    for index in layout.having(*NAME_ROLES):
        column = [name_key(row[index]) for row in layout.body]
        if not any(column) or (column in seen and layout.columns[index].role is ColumnRole.PLAYER):
            layout.drop([index])
        seen.append(column)


def is_second_player(each: Heading) -> bool:
    return each.partner or bool(each.mark)
