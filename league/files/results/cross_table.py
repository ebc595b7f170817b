"""A cross table has each player in a row and in a column, with the row's own score first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.results.cells import NOTHING, is_name, is_number, two_scores, verdict_in
from league.files.results.reshaping import Cells, reshaped
from league.files.results.vocabulary import OPPONENT, is_summary, result_heading

_NAME_WITHIN = 4  # the first columns, after a place or a number
_UNPLAYED = (*NOTHING, "x", "X", "*", ".", "·")


@dataclass(frozen=True)
class Crossing:
    names: int  # the column
    columns: list[int]  # each player's own, in the order of their rows
    rows: list[GridRow]


def opponents_in(top: GridRow, below: Sequence[GridRow]) -> Crossing | None:
    """The headings are the rows' names or, with an empty diagonal, their numbers or initials."""
    if len(top.filled) < 2:
        return None
    for column in range(_NAME_WITHIN):
        rows = [x for x in below if is_name(x[column]) and not is_summary(x[column])]
        titles = {words(cell): n for n, cell in enumerate(top.cells) if cell and n > column}
        names = [words(row[column]) for row in rows]
        named = [titles[name] for name in names if name in titles]
        if len(set(named)) == len(named) > 1 and 2 * len(named) > len(rows[: len(titles)]):
            found = Crossing(column, named, [x for x in rows if words(x[column]) in titles])
            if _has_results(found) and len(named) >= len(rows) - 1:
                return found
        short = [
            next((titles[x] for x in _short_for(name, n) if x in titles), None)
            for n, name in enumerate(names, start=1)
        ]
        if len(set(short)) == len(short) > 2 and None not in short:
            found = Crossing(column, [n for n in short if n is not None], rows)
            if _has_results(found):
                return found
    return None


def _short_for(name: str, number: int) -> list[str]:
    parts = name.split() or [name]
    initials = "".join(each[:1] for each in parts)
    return [name, str(number), parts[0], parts[-1], name[:3], initials, chr(96 + min(number, 26))]


def _has_results(found: Crossing) -> bool:
    own = [row[n] for row, n in zip(found.rows, found.columns, strict=True)]
    if any(two_scores(cell) or (is_number(cell) and cell != "0") for cell in own):
        return False
    cells = [row[n] for row in found.rows for n in found.columns if row[n] not in _UNPLAYED]
    results = sum(bool(is_number(x) or two_scores(x) or verdict_in(x)) for x in cells)
    return set(own) != {"0"} or _is_named(found) if 2 * results >= len(cells) > 0 else False


def _is_named(found: Crossing) -> bool:
    return not any(result_heading(row[found.names]) for row in found.rows)


def from_cross_table(layout: TableLayout) -> TableLayout | None:
    """A row for each filled cell, so that most games are then listed from both sides."""
    found = layout.heading_row and opponents_in(layout.heading_row, layout.body)
    if not found:
        return None
    layout.columns = {found.names: Heading(ColumnRole.PLAYER)}
    for row, column in zip(found.rows, found.columns, strict=True):
        layout.column_notes[column] = _("Against %(name)s") % {"name": row[found.names]}
    for row in layout.body:
        if row not in found.rows:
            layout.skip(row)
    layout.body = found.rows
    layout.settle_error_cells()
    rows = {row.key: row for row in layout.body}
    found = Crossing(
        found.names, found.columns, [rows.get(x.key, GridRow(0, ())) for x in found.rows]
    )
    games = list(_games(found))
    are_words = all(verdict_in(cells[2]) for _row, cells in games)
    headings = [
        Heading(ColumnRole.PLAYER),
        Heading(ColumnRole.PLAYER, mark=OPPONENT),
        Heading(ColumnRole.WINNER if are_words else ColumnRole.SCORE),
    ]
    return reshaped(layout, [], headings, games)


def _games(found: Crossing) -> Iterator[Cells]:
    """In the order of a round robin's rounds, first above the diagonal and then below it."""
    count = len(found.rows)
    rounds = count - 1 + count % 2

    def when(pair: tuple[int, int]) -> tuple[bool, int]:
        low, high = sorted(pair)
        return pair[0] > pair[1], (2 * low if high == rounds else low + high) % rounds

    pairs = [(one, other) for one in range(count) for other in range(count) if one != other]
    for one, other in sorted(pairs, key=when):
        row, opponent = found.rows[one], found.rows[other][found.names]
        if opponent and (cell := row[found.columns[other]]) not in _UNPLAYED:
            yield row, (row[found.names], opponent, cell)
