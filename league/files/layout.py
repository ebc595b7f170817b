"""Finds the table in a grid: its headings, and its rows without titles and footers."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gameplugins.contract import _
from league.files.errors import Choices, FileColumn, FileOutline, UnreadableFile, at_row, quoted
from league.files.grid import Grid, GridRow, Source, read_grid
from league.files.headings import ColumnRole, Heading, heading, letter, words
from league.files.limits import check_rows, check_width

Vocabulary = Callable[[str], Heading | None]

_SEARCHED = 30  # rows in which the headings may stand
_MOST_TITLES = 6  # rows above a heading that has no others to back it up
_SHOWN = 10
_FOOTER = re.compile(
    r"((sub|eind|grand )?totaal|(sub|grand )?total|aantal|count|som|sum|gemiddelde?|average)"
    r"( (aantal|leden|spelers|deelnemers|members|players|rows))*( \d.*)?"
    r"|(pagina|page) \d.*|\d+ (leden|spelers|deelnemers|members|players|rows|rijen|records).*"
    r"|(exported|generated|printed|geexporteerd|afgedrukt|bijgewerkt|laatst bijgewerkt"
    r"|last updated|end of|einde)\b.*"
)


@dataclass
class TableLayout:
    """A reader's working view. Readers drop or change `columns` until each one has a use."""

    grid: Grid
    roles: tuple[ColumnRole, ...]
    heading_row: GridRow | None
    body: list[GridRow]
    columns: dict[int, Heading]
    chosen: bool  # by the organiser, so not to be second-guessed
    warnings: list[str] = field(default_factory=list)

    def having(self, *roles: ColumnRole) -> list[int]:
        return [index for index, each in sorted(self.columns.items()) if each.role in roles]

    def single(self, role: ColumnRole) -> int | None:
        """The column with this role, if there is one. Of several, only one may be in use."""
        found = self.having(role)
        found = [index for index in found if self.values(index)] or found[:1]
        if not self.chosen:
            found = [index for index in found if self.columns[index].exact] or found
        if len(found) > 1:
            raise self.rivals(found[0], found[1])
        self.drop([index for index in self.having(role) if index not in found])
        return found[0] if found else None

    def drop(self, indexes: list[int]) -> None:
        for index in indexes:
            del self.columns[index]

    def values(self, column: int) -> list[str]:
        return [row[column] for row in self.body if row[column]]

    def warn(self, row: GridRow, message: str) -> None:
        self.warnings.append(at_row(row.number, message))

    def skip(self, row: GridRow) -> None:
        self.warn(row, _("%(text)s was skipped.") % {"text": quoted(" ".join(row.filled))})

    def ask(self, cause: str, row: GridRow | None = None) -> UnreadableFile:
        row = row or self.heading_row or self.grid.rows[0]
        return UnreadableFile(cause, row=row.number, question="columns")

    def rivals(self, one: int, other: int) -> UnreadableFile:
        return self.ask(
            _("Columns %(one)s and %(other)s could both be “%(role)s”. Choose the columns.")
            % {"one": letter(one), "other": letter(other), "role": self.columns[one].role.label}
        )

    def outline(self) -> FileOutline:
        first_row = self.body[0].number if self.body else self.grid.rows[-1].number + 1
        above = sum(row.number < first_row for row in self.grid.rows[: _SEARCHED + 1])
        top = self.grid.rows[: above + _SHOWN]
        indexes = range(max(n + 1 for row in top for n, cell in enumerate(row.cells) if cell))
        headings = self.heading_row or GridRow(0, ())
        roles = {index: each.role for index, each in self.columns.items()}
        return FileOutline(
            columns=tuple(FileColumn(n, letter(n), headings[n], roles.get(n)) for n in indexes),
            rows=tuple((row.number, tuple(row[n] for n in indexes)) for row in top),
            first_row=first_row,
            roles=self.roles,
        )


@contextmanager
def open_table(
    source: Source,
    choices: Choices,
    offered: tuple[ColumnRole, ...],
    *,
    also: tuple[ColumnRole, ...] = (),
    vocabulary: Vocabulary = heading,
) -> Iterator[TableLayout]:
    """Any `UnreadableFile` that leaves the block carries the file's outline.

    Headings with a role in `also` are recognised, but the organiser isn't offered that role.
    """
    roles = offered + also
    grid = read_grid(source, sheet=choices.sheet, roles=roles)
    if choices.first_row is None:
        top = _heading_row(grid.rows[:_SEARCHED], roles, vocabulary)
        first_row = top.number + 1 if top else 0
    else:
        first_row = choices.first_row
        top = next((row for row in reversed(grid.rows) if row.number < first_row), None)
    body = [row for row in grid.rows if row.number >= first_row]
    check_rows(len(body))
    columns = _headings(top, roles, vocabulary) if top else {}
    layout = TableLayout(grid, offered, top, body, columns, choices.columns is not None)
    layout.warnings += grid.warnings
    try:
        if top and len(columns) == 1 and choices.first_row is None:
            for title in grid.rows[: grid.rows.index(top)]:
                layout.skip(title)
        _trim(layout)
        if choices.columns is not None:
            _choose(layout, choices)
        check_width(grid.rows[0].number, len(layout.columns), len(body))
        yield layout
    except UnreadableFile as error:
        error.outline = layout.outline()
        raise


def _headings(
    row: GridRow, roles: tuple[ColumnRole, ...], vocabulary: Vocabulary
) -> dict[int, Heading]:
    found = {index: vocabulary(cell) for index, cell in enumerate(row.cells)}
    return {index: each for index, each in found.items() if each and each.role in roles}


def _heading_row(
    rows: tuple[GridRow, ...], roles: tuple[ColumnRole, ...], vocabulary: Vocabulary
) -> GridRow | None:
    """The row with most headings. Of a title such as "Spelers" and "Naam" below it, the lower."""
    best, most = None, (0, 0)
    for position, row in enumerate(rows):
        found = list(_headings(row, roles, vocabulary).values())
        if not found or any("@" in cell and " " not in cell for cell in row.cells):
            continue
        if len(found) == 1 and not _convincing_alone(found[0], position, row):
            continue
        merit = (len(found), sum(each.exact for each in found))
        follows = best is rows[position - 1] and not any(each.mark for each in found)
        if merit > most or (merit == most and follows and merit[1] > 0):
            best, most = row, merit
    return best


def _convincing_alone(found: Heading, position: int, row: GridRow) -> bool:
    """In a bare list, "Player 7", "Wit", "Kim Name" and "Ada, met partner" are all somebody."""
    if found.mark or found.partner or found.everyday:
        return False
    return position == 0 or ((found.exact or len(row.filled) > 1) and position < _MOST_TITLES)


def _trim(layout: TableLayout) -> None:
    top, body = layout.heading_row, layout.body
    if top:  # printed lists repeat their headings on each page
        body[:] = [row for row in body if row.filled != top.filled]
    footers = []
    while body and _FOOTER.fullmatch(words(" ".join(body[-1].filled)[:200])):
        footers.append(body.pop())
    for row in reversed(footers):
        layout.skip(row)
    if not body:
        raise UnreadableFile(_("The file has no rows below its headings."))
    if top and len(top.cells) > 1 and not layout.chosen:
        for row in body:
            if any(row.cells[len(top.cells) :]):
                raise layout.ask(
                    _(
                        "This row has more cells than there are headings. Put quotation marks "
                        "round a cell with a separator in it, or choose the columns."
                    ),
                    row,
                )


def _choose(layout: TableLayout, choices: Choices) -> None:
    width = max(len(row.cells) for row in layout.grid.rows)
    columns = {}
    for index, role in (choices.columns or {}).items():
        if not 0 <= index < width:
            raise layout.ask(_("The file has no column %(number)s.") % {"number": index + 1})
        if role not in layout.roles:
            raise layout.ask(_("This kind of file has no “%(role)s” column.") % {"role": role})
        known = layout.columns.get(index)
        columns[index] = known if known and known.role == role else Heading(ColumnRole(role))
    layout.columns = columns
