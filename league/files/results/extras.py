"""A file that its plain headings make whole needs no column that only might be something."""

import re
from contextlib import suppress
from itertools import takewhile

from league.files.dates import read_dates
from league.files.errors import UnreadableFile
from league.files.headings import ColumnRole, heading, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.results.cells import is_number, mostly, title_of
from league.files.results.labels import Label, label_in
from league.files.results.vocabulary import OPPONENT


def leave_out_extras(layout: TableLayout, *, needs_dates: bool, as_plays: bool) -> None:
    """Such as "Host" or "Goals" beside players who all have a score, or "Created" beside rounds."""
    if layout.chosen:
        return
    columns = layout.columns
    plain = {n for n in columns if (usual := heading(title_of(layout, n))) and usual.exact}
    players = plain.intersection(layout.having(ColumnRole.PLAYER))
    scores = [
        n for n in layout.having(ColumnRole.SCORE) if n in plain and mostly(layout, n, is_number)
    ]
    is_seated = len(players) > 1 or not plain.isdisjoint(layout.having(ColumnRole.TABLE))
    if not (is_seated and len(players) == len(scores) > 0):
        return
    others = layout.having(ColumnRole.PLAYER, ColumnRole.SCORE, ColumnRole.LOSER)
    layout.drop([n for n in others if _is_extra(layout, n)])
    if as_plays:
        return
    # "Rank" may be the player's standing, which must not settle a draw.
    layout.drop([n for n in layout.having(ColumnRole.PLACE) if not heading(title_of(layout, n))])
    if needs_dates:
        return
    if not plain.isdisjoint(layout.having(ColumnRole.ROUND)):
        layout.drop([n for n in layout.having(ColumnRole.DATE) if not columns[n].exact])
    _leave_out_titles(layout)


def _leave_out_titles(layout: TableLayout) -> None:
    """Above one evening's results, "Week 12" is no round, and "3-4-2026" is not worth asking."""
    top, choices = layout.heading_row, layout.choices
    if not top or top.sheet or any(len(row.filled) < 3 and _label(row) for row in layout.body):
        return
    for row in takewhile(lambda row: row.number < top.number, layout.grid.rows):
        label = _label(row)
        if not label or re.search("(?i)r[ou]+nd", " ".join(row.filled)) or layout.is_ticked(row):
            continue
        with suppress(UnreadableFile):
            if not label.round:
                read_dates({label.date: row.number}, choices.date_order, choices.first_date)
                continue
        layout.skip(row)


def _label(row: GridRow) -> Label | None:
    return label_in(" ".join(row.filled))


def _is_extra(layout: TableLayout, column: int) -> bool:
    title, own = title_of(layout, column), layout.columns[column]
    if heading(title) or not title.isalpha() or own.partner:
        return False
    if own.mark == OPPONENT:
        return words(title).startswith(("other", "overig"))
    return not own.mark or sum(each.mark == own.mark for each in layout.columns.values()) == 1
