"""What the reshaping steps share. Each leaves the file's own rows and columns in the layout."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from league.files.headings import ColumnRole, Heading
from league.files.layout import TableLayout
from league.files.limits import check_rows, check_width
from league.files.outline import GridRow
from league.files.results.cells import width_of

Cells = tuple[GridRow, Sequence[str]]  # new cells, with the row of the file that they come from


def add_column(layout: TableLayout, heading: Heading, cells: Iterable[str]) -> None:
    """To the right of the file's own, with a cell for each row of the body."""
    index = max([width_of(layout), *(n + 1 for n in layout.columns)])
    check_width(layout.grid.rows[0].number, index + 1, len(layout.body))
    layout.columns[index] = heading
    layout.body = [
        GridRow(row.number, (*row.cells, *[""] * (index - len(row.cells)), cell), row.sheet)
        for row, cell in zip(layout.body, cells, strict=True)
    ]


def reshaped(
    layout: TableLayout, kept: Sequence[int], added: Sequence[Heading], rows: Iterable[Cells]
) -> TableLayout:
    """A view with other rows, which has the `kept` columns and then the `added` ones.

    Its warnings, questions and marks are those of the layout.
    """
    headings = [*(layout.columns[n] for n in kept), *added]
    body = []
    for row, cells in rows:
        body.append(GridRow(row.number, (*(row[n] for n in kept), *cells), row.sheet))
        check_rows(len(body))
        check_width(row.number, len(headings), len(body))
    columns = dict(enumerate(headings))
    return replace(
        layout, heading_row=None, body=body, columns=columns, column_notes={}, shown_roles={}
    )


def context_of(layout: TableLayout) -> list[int]:
    """The columns that say when and what was played."""
    return layout.having(ColumnRole.DATE, ColumnRole.ROUND, ColumnRole.GAME, ColumnRole.NOTE)
