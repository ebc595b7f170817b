"""Finds the table in a grid: its headings, and its rows without titles and footers."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import takewhile

from gameplugins.contract import _
from league.files.choices import Choices
from league.files.errors import UnreadableFile, quoted, unanswered
from league.files.grid import Grid, Source, read_grid, retyped
from league.files.headings import ColumnRole, Heading, heading, with_second_surnames, words
from league.files.layout import SEARCHED, TableLayout
from league.files.limits import check_rows, check_width
from league.files.outline import GridRow, RowUse
from league.files.questions import Questions

Vocabulary = Callable[[str], Heading | None]

_MOST_TITLES = 6  # rows above a heading that has no others to back it up
_FOOTER = re.compile(
    r"((sub|eind|grand )?totaal|(sub|grand )?total|aantal|count|som|sum|gemiddelde?|average"
    r"|totales|suma (total|de \w+)|promedio)"
    r"( (aantal|leden|spelers|deelnemers|members|players|rows|de|jugadores|socios|inscritos))*"
    r"( \d.*)?"
    r"|(pagina|page) \d.*|\d+ (leden|spelers|deelnemers|members|players|rows|rijen|records).*"
    r"|\d+ (jugadores|socios|participantes|inscritos|parejas|registros)\b.*"
    r"|(exported|generated|printed|geexporteerd|afgedrukt|bijgewerkt|laatst bijgewerkt"
    r"|last updated|end of|einde|exportado|generado|impreso|actualizado|fin de)\b.*"
)


@contextmanager
def open_table(
    source: Source,
    choices: Choices,
    offered: tuple[ColumnRole, ...],
    *,
    vocabulary: Vocabulary = heading,
) -> Iterator[TableLayout]:
    """Any `UnreadableFile` that leaves the block carries the file's outline."""
    grid = read_grid(source, sheet=choices.sheet, roles=offered, answers=choices.answers)
    grid = retyped(grid, choices.cells)
    with open_grid(grid, choices, offered, vocabulary=vocabulary) as layout:
        yield layout


@contextmanager
def open_grid(
    grid: Grid,
    choices: Choices,
    offered: tuple[ColumnRole, ...],
    *,
    also: tuple[ColumnRole, ...] = (),
    vocabulary: Vocabulary = heading,
    find_headings: Callable[[Sequence[GridRow]], GridRow | None] | None = None,
) -> Iterator[TableLayout]:
    """As `open_table`, for a reader that has looked at the grid first.

    Headings with a role in `also` are recognised, but the organiser isn't offered that role.
    """
    roles, first_row = offered + also, choices.first_row
    if first_row is not None:
        top = [None, *takewhile(lambda row: row.number < first_row, grid.rows)][-1]
    elif find_headings:
        top = find_headings(grid.rows[:SEARCHED])
    else:
        top = _heading_row(grid.rows[:SEARCHED], roles, vocabulary)
    start = next((n + 1 for n, row in enumerate(grid.rows) if top and row.key == top.key), 0)
    titles = grid.rows[: max(start - 1, 0)]
    body = [*(row for row in titles if choices.rows.get(row.key)), *grid.rows[start:]]
    check_rows(len(body))
    columns = _headings(top, roles, vocabulary) if top else {}
    layout = TableLayout(grid, offered, top, body, columns, choices.columns is not None)
    layout.choices = choices
    layout.questions = Questions(choices.answers, {each.key: each for each in grid.questions})
    layout.warnings += grid.warnings
    try:
        if top and len(columns) == 1 and choices.first_row is None and not find_headings:
            for title in titles:
                if not layout.is_ticked(title):
                    layout.skip(title)
        if choices.columns is not None:
            _choose(layout, choices)
        _untick(layout)
        _trim(layout)
        check_width(grid.rows[0].number, len(layout.columns), len(body))
        yield layout
        if layout.questions.open:
            raise unanswered(layout.questions.open[0])
    except UnreadableFile as error:
        # What went wrong after an open question may only follow from the answer that was tried.
        refusal = unanswered(layout.questions.open[0]) if layout.questions.open else error
        refusal.outline = layout.outline()
        raise refusal from None


def _untick(layout: TableLayout) -> None:
    """A round, date or table that is written only where it changes still holds for the next row."""
    ticks = layout.choices.rows
    if unknown := ticks and set(ticks) - {row.key for row in layout.grid.rows}:
        message = _("The file has no row %(row)s.") % {"row": quoted(min(unknown))}
        raise UnreadableFile(message, question="rows")
    running = layout.having(ColumnRole.ROUND, ColumnRole.DATE, ColumnRole.TABLE)
    handed_down: dict[int, str] = {}
    body = []
    for row in layout.body:
        if not any(row.cells) or (ticks and not ticks.get(row.key, True)):
            layout.mark(row, RowUse.LEFT_OUT)
            if len(row.filled) > 1:
                handed_down |= {n: row[n] for n in running if row[n]}
        elif handed_down and len(row.filled) > 1:
            cells = tuple(cell or handed_down.get(n, "") for n, cell in enumerate(row.cells))
            body.append(replace(row, cells=cells))
            handed_down = {}
        else:
            body.append(row)
            handed_down = {}
    if layout.body and not body:
        raise UnreadableFile(_("Every row is unticked, so there is nothing to import."))
    layout.body = body


def _headings(
    row: GridRow, roles: tuple[ColumnRole, ...], vocabulary: Vocabulary
) -> dict[int, Heading]:
    found = {index: vocabulary(cell) for index, cell in enumerate(row.cells)}
    return with_second_surnames({n: x for n, x in found.items() if x and x.role in roles})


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


def is_footer(text: str) -> bool:
    return bool(_FOOTER.fullmatch(words(text[:200])))


def _trim(layout: TableLayout) -> None:
    top, body = layout.heading_row, layout.body
    if top:  # printed lists repeat their headings on each page
        body[:] = [row for row in body if row.filled != top.filled]
    footers = []
    while body and is_footer(" ".join(body[-1].filled)):
        if layout.is_ticked(body[-1]):
            break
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
