"""What lists of players and of entries share: which columns hold people, and who is in a row."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from gameplugins.contract import _
from league.files.chatter import Aside, aside, aside_within, has_letters, is_nobody
from league.files.choices import Choices
from league.files.errors import UnreadableFile, quoted
from league.files.grid import Source, read_grid, retyped
from league.files.headings import ColumnRole, Heading, heading, words
from league.files.layout import TableLayout
from league.files.opening import open_grid
from league.files.outline import GridRow
from league.files.people import (
    NAME_ROLES,
    Person,
    PersonColumns,
    as_matched,
    checked_name,
    is_second_player,
    listed_people,
    person_columns,
    read_person,
)
from league.files.questions import Question
from league.files.sign_ups import YES, sift
from league.files.workbooks import Sheet

_ANSWERS = {"yes", "no", "ja", "nee", "si", "true", "false"}
_PEOPLE = re.compile(
    r"players|members|roster|entries|entrants|participants|sign ?ups|names"
    r"|spelers|leden|deelnemers|inschrijvingen|aanmeldingen|namen"
    r"|jugadores|socios|participantes|inscritos|inscripciones|parejas|nombres"
)
_OF_RESULTS = {ColumnRole.ROUND, ColumnRole.TABLE, ColumnRole.DATE, ColumnRole.WINNER}
_MORE_HEADINGS = re.compile(r"attendees?|entrants?|competitors?|aanwezigen|inscrit[oa]s|asistentes")


@contextmanager
def open_list(
    source: Source, choices: Choices, roles: tuple[ColumnRole, ...]
) -> Iterator[TableLayout]:
    """As `open_table`, on the sheet that is most like a list of people."""

    def merit(sheet: Sheet) -> tuple[bool, bool, int]:
        rows = [[x.role for x in map(heading, row[:100]) if x] for row in sheet.rows[:30]]
        best = max(rows, key=lambda row: sum(x in roles for x in row), default=[])
        own = sum(role in roles for role in best)
        is_named = bool(_PEOPLE.search(words(sheet.name))) and not aside_within(sheet.name)
        return is_named, own > 0, 2 * own - len(best)

    grid = read_grid(
        source,
        sheet=choices.sheet,
        pick=lambda tops: [max(tops, key=merit)],
        answers=choices.answers,
    )
    with open_grid(retyped(grid, choices.cells), choices, roles, vocabulary=_heading) as layout:
        yield layout


def _heading(cell: str) -> Heading | None:
    is_people = len(cell) < 15 and _MORE_HEADINGS.fullmatch(words(cell))
    return Heading(ColumnRole.PLAYER) if is_people else heading(cell)


def drop_columns_of_others(layout: TableLayout) -> None:
    """Seat numbers under "Player 1" are no players, and nor are the names under "Reserves"."""
    numbered = [
        n
        for n in layout.having(*NAME_ROLES)
        if (values := layout.values(n))
        and 2 * sum(x[0].isdigit() and not has_letters(x) for x in values) > len(values)
    ]
    layout.drop(numbered)
    unsure = [n for n in layout.having(ColumnRole.PLAYER) if not layout.columns[n].plain]
    layout.drop([n for n in unsure if _is_yes_or_no(layout.values(n))])
    layout.drop([n for n in layout.having(*NAME_ROLES) if n in _aside_columns(layout)])
    marks = {layout.columns[n].mark for n in layout.having(ColumnRole.PLAYER)}
    if "2" in marks and marks.isdisjoint({"", "1"}) and layout.heading_row:
        for n, cell in enumerate(layout.heading_row.cells):
            if words(cell) in ("captain", "team captain", "aanvoerder", "capitan"):
                layout.columns[n] = Heading(ColumnRole.PLAYER, mark="1")
    if not numbered:
        _ask_about_results(layout)


def _is_yes_or_no(cells: list[str]) -> bool:
    """As under "Needs a partner" or "Member"."""
    return bool(cells) and all(words(cell) in _ANSWERS for cell in cells)


def _ask_about_results(layout: TableLayout) -> None:
    at = layout.heading_row.number if layout.heading_row else 0
    above = [row for row in layout.grid.rows[:30] if row.number == at - 1 and len(row.filled) > 1]
    top = [cell for row in (*above, layout.heading_row) if row for cell in row.cells]
    found = [each for each in map(heading, top) if each]
    roles = {each.role for each in found}
    meetings = roles & _OF_RESULTS
    sides = sum(each.role is ColumnRole.SCORE or each.everyday for each in found)
    has_outcome = roles & {ColumnRole.SCORE, ColumnRole.WINNER}
    if has_outcome and (meetings or sides > 2) and ColumnRole.EMAIL not in roles:
        _ask_for_the_names(layout, "names" if _are_names_clear(layout) else None)


def _are_names_clear(layout: TableLayout) -> bool:
    """Two people in a row of results are opponents, and so make no entry."""
    people = [layout.columns[min(each.values())] for each in person_columns(layout)]
    if ColumnRole.ENTRY in layout.roles:
        return len(people) == 1
    return bool(people) and sum(not is_second_player(each) for each in people) < 2


def _take_cross_table(layout: TableLayout) -> None:
    """It has the same names across the top as down the side."""
    rows = layout.body[:50]
    for top in rows[:5]:
        below = [row for row in rows if row.number > top.number]
        firsts = [next(filter(has_letters, row.cells), "") for row in below]
        if len(set(top.filled) & set(firsts)) > 2 and len(below[0].filled) > 2:
            _ask_for_the_names(layout)
            column = next(row.cells.index(x) for row, x in zip(below, firsts, strict=True) if x)
            layout.body = [
                GridRow(x.number, ("",) * column + (x[column],))
                for x in layout.body
                if x.number > top.number
            ]
            return


def _ask_for_the_names(layout: TableLayout, default: str | None = None) -> None:
    text = _(
        "This looks like a file of results, and not like a list of people. "
        "Import it as results, into a tournament or a season, which also adds its players."
    )
    layout.answer(Question("results", text, {"names": _("Take only the names")}, None, default))


def keep_sign_ups(layout: TableLayout) -> list[Person]:
    """Sifts the rows. Returns the reserves from a column of their own whom the organiser wants."""
    is_bare = not (layout.heading_row or layout.chosen)
    if is_bare:
        _take_cross_table(layout)
        used = {n for row in layout.body for n, cell in enumerate(row.cells) if has_letters(cell)}
        layout.column_notes |= dict.fromkeys(used, _("Names, as listed"))
    layout.settle_error_cells()
    layout.body = [row for row in layout.body if row.filled]
    added = _from_aside_columns(layout)
    sift(layout)
    return added


def _aside_columns(layout: TableLayout) -> list[int]:
    top = layout.heading_row.cells if layout.heading_row else ()
    return [n for n, cell in enumerate(top) if aside(cell) or words(cell).startswith("reserve ")]


def _from_aside_columns(layout: TableLayout) -> list[Person]:
    options = {"skip": _("Leave out"), "add": _("Add")}
    added = []
    for n in _aside_columns(layout):
        title = layout.heading_row[n] if layout.heading_row else ""
        for row in layout.body if n not in layout.columns else ():
            said = words(row[n])
            if is_nobody(row[n]) or YES.fullmatch(said) or said in ("no", "nee", "n", "false"):
                continue
            text = _("%(name)s stands under %(heading)s.")
            text %= {"name": quoted(row[n]), "heading": quoted(title)}
            key = f"reserve-{row.cell_key(n)}"
            layout.column_notes[n] = title
            if layout.answer(Question(key, text, options, row.number, "skip")) == "add":
                person = Person(row.number, checked_name(row[n], row))
                added.append(as_matched(layout.choices.names, person))
            else:
                layout.skip_cells(row, [n])
    return added


def people_in_columns(
    layout: TableLayout, row: GridRow, columns: list[PersonColumns], emails: list[int | None]
) -> list[Person]:
    """The nth address is the nth person's."""
    found = (
        read_person(layout, row, each, emails[n] if n < len(emails) else None)
        for n, each in enumerate(columns)
    )
    return [person for person in found if person]


def people_listed(layout: TableLayout, row: GridRow) -> list[Person]:
    """In a row without headings, whose number or bullet `sift` has taken off."""
    people = listed_people(replace(row, cells=("•", *row.cells)))
    people += [Person(row.number, "?")] if people and "?" in row.cells else []
    return [as_matched(layout.choices.names, person) for person in people]


def no_names(layout: TableLayout) -> UnreadableFile:
    """No choice of columns helps a list of nothing but reserves."""
    reasons = {each.label for each in Aside}
    for row in layout.grid.rows:
        if (mark := layout.marks.get(row.key)) and mark.note in reasons:
            message = _("Every name is left out, starting with this one (%(reason)s).")
            cause = message % {"reason": mark.note.lower()}
            return UnreadableFile(cause, row=row.number, question="rows")
    return UnreadableFile(_("The file has no names in it."), question="columns")


def warn_of_repeat(layout: TableLayout, row: int, name: str, first: int) -> None:
    message = _("Row %(row)s: %(name)s is already in row %(first)s and counts once.")
    layout.warnings.append(message % {"row": row, "name": name, "first": first})


def skip_nameless(layout: TableLayout, row: GridRow) -> None:
    layout.skip(row, _("This row has no name and was skipped."))
