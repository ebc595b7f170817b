"""Finds the headings of a file of results, which may take two rows, and the sheets to read."""

from collections.abc import Sequence
from dataclasses import replace

from league.files.headings import ColumnRole
from league.files.layout import SEARCHED
from league.files.outline import GridRow
from league.files.people import NAME_ROLES
from league.files.results.cells import is_name, is_number, two_scores
from league.files.results.cross_table import opponents_in
from league.files.results.labels import Label, label_in
from league.files.results.vocabulary import result_heading
from league.files.text import tidy
from league.files.workbooks import Sheet

WHO = (*NAME_ROLES, ColumnRole.TEAM, ColumnRole.ENTRY, ColumnRole.WINNER, ColumnRole.LOSER)
_WHAT = (ColumnRole.SCORE, ColumnRole.WINNER, ColumnRole.PLACE)
_WHEN = (ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.TABLE, ColumnRole.GAME)
_LIKELY = 100
_ENOUGH = 1000  # the merit of headings that can hold results, as those of standings can't
# Table football's initials. They count only together: "WO" is also a walkover, and "Lo" a name.
_POSITIONS = {
    "wo": "winner_offence",
    "wd": "winner_defence",
    "lo": "loser_offence",
    "ld": "loser_defence",
}


def find_headings(rows: Sequence[GridRow]) -> GridRow | None:
    """Two rows come as one, with the number of the lower."""
    return _best(rows)[1]


def pick_sheets(tops: list[Sheet]) -> list[Sheet]:
    """Every tab that is named after a round or a date, or else the one with the best headings."""
    merits = {}
    for sheet in tops:
        rows = (GridRow(n, tuple(map(tidy, row[:100]))) for n, row in enumerate(sheet.rows))
        merits[sheet.name] = _best([row for row in rows if row.filled][:SEARCHED])[0]
    series = [each for each in tops if tab_label(each.name) and merits[each.name]]
    return series if len(series) > 1 else [max(tops, key=lambda each: merits[each.name])]


def tab_label(name: str) -> Label | None:
    return Label(int(name)) if name.isdecimal() and len(name) < 3 else label_in(tidy(name))


def evening_labels(row: GridRow) -> dict[int, Label]:
    """The headings that are dates or numbered evenings, by column. Also a run of 1, 2, 3."""
    found = {n: label for n, cell in enumerate(row.cells) if (label := label_in(cell))}
    figures = {n: cell for n, cell in enumerate(row.cells) if is_number(cell) and n not in found}
    counted = list(figures.values()) == [str(n + 1) for n in range(len(figures))]
    if counted and len(figures) > 1 and not found:
        return {n: Label(int(cell)) for n, cell in figures.items()}
    return found


def as_one_row(upper: GridRow, lower: GridRow) -> GridRow:
    """A merged cell has its text in its first column, so that holds until the next."""
    cells, above = [], ""
    for n in range(max(len(upper.cells), len(lower.cells))):
        above = upper[n] or above
        both = f"{above} {lower[n]}".strip()
        is_figure = is_number(lower[n]) and len(lower[n]) > 1  # of a block beside, so no side's
        known = None if is_figure else result_heading(both)
        if not lower[n]:
            cells.append(upper[n])
        elif label_in(both) or (known and known.mark and result_heading(above)):
            cells.append(both)
        else:
            cells.append(lower[n])
    return replace(lower, cells=tuple(cells))


def _best(rows: Sequence[GridRow]) -> tuple[int, GridRow | None]:
    """The first that can hold results, or else those with most known words."""
    most, best = 0, None
    for position, row in enumerate(rows):
        if _POSITIONS.keys() <= {cell.casefold() for cell in row.cells}:
            spelt_out = tuple(_POSITIONS.get(cell.casefold(), cell) for cell in row.cells)
            return _ENOUGH, replace(row, cells=spelt_out)
        if opponents_in(row, rows[position + 1 :]):
            return _ENOUGH, row
        merit = _merit(row)
        if len(row.filled) > 1 and (below := rows[position + 1 : position + 2]):
            both = as_one_row(row, below[0])
            # Judged without a block beside them, whose rows start higher.
            gaps = (n for n in range(3, len(both.cells)) if not both[n])
            width = next(gaps, None) if any(map(is_number, below[0].cells)) else None
            upper, lower, one = (replace(x, cells=x.cells[:width]) for x in (row, below[0], both))
            if _is_second_row(lower):
                if _merit(one) >= max(_merit(upper) + 1, _merit(lower)):
                    merit, row = _merit(one), both
                elif _merit(lower) > merit:
                    continue
        if merit >= _ENOUGH:
            return merit, row
        if merit > most:
            most, best = merit, row
    return most, best


def _is_second_row(row: GridRow) -> bool:
    """Rather than the first of the results."""
    labels = evening_labels(row)
    others = [cell for n, cell in enumerate(row.cells) if cell and n not in labels]
    if any(two_scores(row[n]) for n in labels) and not any(map(result_heading, others)):
        return False
    known = len(labels) + sum(result_heading(cell) is not None for cell in others)
    return (
        not any(is_number(x) or two_scores(x) for x in others) and 2 * known > len(row.filled) > 1
    )


def _merit(row: GridRow) -> int:
    evenings = evening_labels(row)
    others = [cell for n, cell in enumerate(row.cells) if cell and n not in evenings]
    roles = [each.role for each in map(result_heading, others) if each]
    figures = sum(is_number(cell) or bool(two_scores(cell)) for cell in others)
    if figures and 2 * figures >= len(roles):
        return 0
    who, when = sum(x in WHO for x in roles), sum(x in _WHEN for x in roles)
    has_results = any(role in _WHAT for role in roles)
    plain = [n for n in evenings if not two_scores(row[n])]  # as "11-4" may be a date
    are_bare = len(plain) > 1 and (len(others) < len(plain) or not row[0])
    if who > 1 or (who and len(evenings) > 1) or are_bare:
        return _ENOUGH + len(roles) + len(evenings)
    if (has_results and who and who + when > 1) or (who and evenings and len(roles) == len(others)):
        return _ENOUGH + len(roles) + len(evenings)
    if when and not who and not evenings and sum(map(is_name, others)) > 2:
        return _LIKELY + len(roles)  # the others may be players
    return len(roles) if len(roles) > 1 or (who and len(others) > 2 and not evenings) else 0
