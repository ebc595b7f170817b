"""Results that take several columns, or only half of one, as one cell with both scores."""

import re

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.people import person_columns
from league.files.results.cells import (
    NOTHING,
    are_sets,
    mostly,
    sample,
    title_of,
    two_scores,
    width_of,
)
from league.files.results.reshaping import add_column

_SET = re.compile(r"(set|game|leg|frame|satz|g|s) ?\d|\d\w* (set|game|leg|frame|satz)")
_FOR_THE_FIRST = {"1": "1-0", "0": "0-1", "½": "½-½", "0.5": "½-½", ".5": "½-½", "1/2": "½-½"}


def join_sets(layout: TableLayout) -> None:
    """Columns such as "Set 1" and "Set 2", each with "11-7", unless another has the sets won."""
    sets = [
        n
        for n in range(width_of(layout))
        if _SET.fullmatch(words(title_of(layout, n))) and mostly(layout, n, two_scores)
    ]
    if sets and set(layout.having(ColumnRole.SCORE)) <= set(sets):
        cells = [[row[n] for n in sets if row[n] not in NOTHING] for row in layout.body]
        layout.drop([n for n in sets if n in layout.columns])
        layout.column_notes |= dict.fromkeys(sets, _("A set"))
        layout.shown_roles |= dict.fromkeys(sets, ColumnRole.SCORE)
        # A match of one set is still won by 1-0.
        add_column(
            layout, Heading(ColumnRole.SCORE), [", ".join([*x, "0-0"] * bool(x)) for x in cells]
        )
    if any(are_sets(x) for n in layout.having(ColumnRole.SCORE) for x in sample(layout, n)):
        layout.warnings.append(_("Where sets are listed, the score is how many each side won."))


def complete_chess_results(layout: TableLayout) -> None:
    """A lone 1, ½ or 0 between two players is the result of the first."""
    scores, people = layout.having(ColumnRole.SCORE), person_columns(layout)
    if len(scores) != 1 or len(people) != 2 or layout.having(ColumnRole.TABLE, ColumnRole.SIDE):
        return
    if any(layout.columns[n].partner for person in people for n in person.values()):
        return
    cells = ["" if row[scores[0]] in NOTHING else _plain(row[scores[0]]) for row in layout.body]
    if any(cells) and all(cell in _FOR_THE_FIRST for cell in cells if cell):
        layout.drop(scores)
        layout.column_notes[scores[0]] = _("The first player's result")
        layout.shown_roles[scores[0]] = ColumnRole.SCORE
        add_column(layout, Heading(ColumnRole.SCORE), [_FOR_THE_FIRST.get(x, "") for x in cells])


def _plain(cell: str) -> str:
    return re.sub(r"\.0*$|(?<=\.5)0+$", "", cell.replace(",", "."))
