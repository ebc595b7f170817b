"""Leaves out what stands round the results: standings beside or below them, totals and remarks."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from gameplugins.contract import _
from league.files.chatter import is_also_a_name
from league.files.headings import ColumnRole, letter, words
from league.files.layout import SEARCHED, TableLayout
from league.files.outline import GridRow, RowUse
from league.files.questions import Question
from league.files.results.cells import (
    cells_read,
    is_name,
    is_number,
    title_of,
    two_scores,
    width_of,
)
from league.files.results.heading_rows import WHO, as_one_row, evening_labels
from league.files.results.labels import label_in
from league.files.results.vocabulary import OPPONENT, is_summary, result_heading

_STANDINGS = re.compile(
    r"(\w+ )?((eind|tussen|totaal)?stand(en|ings?)?|(eind)?klassement|ranglijst|rankings?|totals"
    r"|totalen|leaderboard|league table|tabelle|summary|samenvatting|statist\w+"
    r"|clasificacion( final| general)?|posiciones|totales|resumen)( (na|after|tras) .*)?"
)


def leave_out_beside(layout: TableLayout) -> None:
    """A block of standings has one column of names, and the results are whole without it."""
    blocks = _blocks(layout)
    people = layout.having(*WHO)
    if layout.chosen:
        last = max(layout.columns, default=0)
        _blank(layout, {n for block in blocks[1:] if block[0] > last for n in block})
        return
    beside: list[int] = []
    for block in blocks:
        own, others = [n for n in people if n in block], [n for n in people if n not in block]
        if len(own) == 1 and _is_foreign(layout, own[0], others, block, blocks):
            beside += block
        elif len(own) > 2 and _is_foreign(layout, own[-1], own[:-1], block, []):
            start = own[-1] - (own[-1] - 1 in layout.having(ColumnRole.PLACE))
            if any(start < n in block for n in layout.having(ColumnRole.SCORE)):
                beside += [n for n in block if n >= start]
    layout.drop([n for n in beside if n in layout.columns])
    # Past an empty column, cells with no heading are somebody's notes.
    inner = [n for n in range(width_of(layout)) if title_of(layout, n) and n not in beside]
    if len(inner) > 1:
        beside += [n for x in blocks[1:] if x[0] > inner[-1] + 1 for n in x if n not in beside]
    if beside:
        _blank(layout, set(beside))
        message = _("The block in columns %(columns)s stands beside the results and was left out.")
        layout.warnings.append(message % {"columns": ", ".join(map(letter, sorted(beside)))})


def _blocks(layout: TableLayout) -> list[list[int]]:
    filled = {n for row in layout.body for n, cell in enumerate(row.cells) if cell}
    runs = groupby(range(width_of(layout)), lambda n: n in filled or bool(title_of(layout, n)))
    return [list(run) for is_filled, run in runs if is_filled]


def _is_foreign(
    layout: TableLayout, column: int, others: list[int], block: list[int], blocks: list[list[int]]
) -> bool:
    own, marks = layout.columns[column], [layout.columns[n].mark for n in others]
    names = layout.values(column)
    if own.mark or own.partner or own.role is ColumnRole.WINNER:
        return False
    if not others:  # the players may be headings
        before = {title_of(layout, n) for n in range(block[0])}
        return bool(before.intersection(names))
    if len(others) > 1 and all(marks) and set(marks) != {OPPONENT}:
        return True
    titles = [[title_of(layout, n) for n in each] for each in blocks]
    if not blocks or titles.count([title_of(layout, n) for n in block]) > 1:
        return False
    when = layout.having(ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.TABLE)
    if any(n in block for n in when) or evening_labels(_within(layout.heading_row, block)):
        return False
    beside = [bool(row[column]) for row in layout.body]
    ragged = sum(row[others[0]] != "" for row in layout.body) - len(names)
    # Someone who is on both halves of a row, or among both halves' names, has a total here.
    known = {cell for n in others for cell in layout.values(n)}
    is_list = len(set(names)) == len(names) and all(x in known or is_summary(x) for x in names)
    return is_list and bool(ragged or not all(beside) or len(others) > 1 or known == set(names))


def _within(row: GridRow | None, columns: list[int]) -> GridRow:
    return GridRow(0, tuple(row[n] for n in columns) if row else ())


def _blank(layout: TableLayout, columns: set[int]) -> None:
    def blanked(row: GridRow) -> GridRow:
        return replace(row, cells=tuple("" if n in columns else x for n, x in enumerate(row.cells)))

    layout.body = [each for each in map(blanked, layout.body) if any(each.cells)]
    layout.set_aside |= columns


def follow_headings(layout: TableLayout) -> None:
    """Headings come again on each page or tab, in any order. Other headings start another table."""
    top = layout.heading_row
    if top is None:
        return
    for upper, lower in pairwise(layout.grid.rows[:SEARCHED]):
        if lower.key == top.key and lower != top:
            layout.mark(upper, RowUse.HEADINGS)
    wanted = _titles(top, layout)
    body: list[GridRow] = []
    order: list[int] | None = None
    is_foreign, sheet = False, top.sheet
    for row, below in zip(layout.body, [*layout.body[1:], None], strict=True):
        if row.sheet != sheet:
            sheet, order, is_foreign = row.sheet, None, False
        if layout.marks.get(row.key):
            continue
        if layout.is_ticked(row) or any(map(is_number, row.filled)):
            pass
        elif below and len(row.filled) > 1 and _titles(as_one_row(row, below), layout) == wanted:
            layout.mark(row, RowUse.HEADINGS)
            layout.mark(below, RowUse.HEADINGS)
            order, is_foreign = None, False
            continue
        elif sorted(_titles(row, layout)) == sorted(wanted):
            layout.mark(row, RowUse.HEADINGS)
            order, is_foreign = _places(top, row), False
            continue
        elif not is_foreign and _starts_a_block(row):
            message = _("Another table starts here, and was left out.")
            layout.skip(row, message, _("Another table"))
            is_foreign = True
        if is_foreign and len(row.filled) == 1 and label_in(row.filled[0]):
            is_foreign = False
        if not is_foreign or layout.is_ticked(row):
            moved = order and len(row.filled) > 1
            body.append(replace(row, cells=tuple(row[n] for n in order or ())) if moved else row)
    layout.body = body


def _titles(row: GridRow, layout: TableLayout) -> list[str]:
    return [x.casefold() for n, x in enumerate(row.cells) if x and n not in layout.set_aside]


def _places(top: GridRow, row: GridRow) -> list[int] | None:
    """For each of the first headings' columns, where it is under these."""
    free = {n: cell.casefold() for n, cell in enumerate(row.cells) if cell}
    places = []
    for cell in top.cells:
        place = next((n for n, title in free.items() if title == cell.casefold()), None)
        places.append(len(row.cells) if place is None else place)
        free.pop(places[-1], None)
    return None if all(top[n] in ("", row[n]) for n in range(len(top.cells))) else places


def _starts_a_block(row: GridRow) -> bool:
    if len(row.filled) == 1:
        return bool(_STANDINGS.fullmatch(words(row.filled[0][:100])))
    if any(map(two_scores, row.filled)):
        return False
    known = [x for x in map(result_heading, row.filled) if x and x.exact and not x.mark]
    return len(known) > 1 and any(each.role not in WHO for each in known)


def leave_out_remarks(layout: TableLayout) -> None:
    """Rows of totals, and lines of prose such as "Volgende week: de finale"."""
    people = layout.having(*WHO)
    scores = set(layout.having(ColumnRole.SCORE))
    names = {row[n] for row in layout.body if len(row.filled) > 1 for n in people}
    first, where = min(layout.columns, default=0), layout.having(ColumnRole.TABLE)
    body, read = [], cells_read(layout)
    for row in layout.body:
        filled, named = read(row), [row[n] for n in people if is_name(row[n])]
        is_seated = any(row[n] for n in where) and any(map(is_also_a_name, named))
        if layout.is_ticked(row) or is_seated:
            body.append(row)
        elif all(map(is_summary, named)) if named else is_summary(filled[0]):
            layout.skip(row, note=_("Total"))
        elif len(filled) == 1 and _is_prose(filled[0], row, people, first, names):
            layout.skip(row, note=_("Remark"))
        elif row is layout.body[-1] and len(scores) > 1 and _filled_in(row) == scores:
            layout.skip(row, note=_("Total"))
        else:
            body.append(row)
    layout.body = body


def leave_out_undated(layout: TableLayout) -> None:
    """Rows with a date such as "2022-??-??" have no place among the others."""
    dates = layout.having(ColumnRole.DATE)
    undated = [row for row in layout.body if any("?" in row[n] for n in dates)]
    if undated:
        text = _("The date of this row is unknown. Rows like it: %(count)s.")
        options = {"skip": _("Leave those rows out")}
        layout.answer(
            Question("undated", text % {"count": len(undated)}, options, undated[0].number)
        )
        keys = {row.key for row in undated}
        layout.body = [row for row in layout.body if row.key not in keys]


def _filled_in(row: GridRow) -> set[int]:
    return {n for n, cell in enumerate(row.cells) if cell}


def _is_prose(text: str, row: GridRow, people: list[int], first: int, names: set[str]) -> bool:
    """A lone name may be a bye, unless it stands where remarks do and occurs nowhere else."""
    if text in names or not is_name(text):
        return False
    column = row.cells.index(text)
    if column in people and column > first:
        return len(text.split()) > 4 or text.endswith((":", "!", "."))
    return not re.fullmatch(r"(tafel|table|board|bord|mesa) ?\d+", text, re.IGNORECASE)
