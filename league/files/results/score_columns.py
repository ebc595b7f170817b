"""Results that take several columns, or only half of one, as one cell with both scores."""

import re
from collections import defaultdict

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.people import person_columns
from league.files.results.cells import (
    NOTHING,
    are_sets,
    is_number,
    mostly,
    never,
    sample,
    title_of,
    two_scores,
    width_of,
)
from league.files.results.reshaping import add_column
from league.files.results.vocabulary import side_named

_SET = re.compile(r"(?:set|game|leg|frame|satz|\bg|\bs) ?(\d)")
_FOR_THE_FIRST = {"1": "1-0", "0": "0-1", "½": "½-½", "0.5": "½-½", ".5": "½-½", "1/2": "½-½"}


def join_sets(layout: TableLayout) -> None:
    """Columns such as "Set 1" and "Set 2", unless another column has the sets that were won."""
    sets = _sets(layout)
    used = [n for columns in sets for n in columns]
    if sets and set(layout.having(ColumnRole.SCORE)) <= set(used):
        layout.drop([n for n in used if n in layout.columns])
        layout.column_notes |= dict.fromkeys(used, _("A set"))
        layout.shown_roles |= dict.fromkeys(used, ColumnRole.SCORE)
        cells = []
        for row in layout.body:
            played = ["-".join(row[n] for n in x) for x in sets if row[x[0]] not in NOTHING]
            # With one more that nobody won, a single set is a list of sets too.
            cells.append(", ".join([*played, "0-0"]) if played else "")
        add_column(layout, Heading(ColumnRole.SCORE), cells)
    if any(are_sets(x) for n in layout.having(ColumnRole.SCORE) for x in sample(layout, n)):
        layout.warnings.append(_("Where sets are listed, the score is how many each side won."))


def _sets(layout: TableLayout) -> list[list[int]]:
    """Each has one column, with "11-7", or a column for each side in the players' order."""
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for n in range(width_of(layout)):
        title = words(title_of(layout, n))
        if numbered := _SET.search(title):
            rest = title.replace(numbered[0], " ", 1).replace("score", "").strip()
            if not rest and mostly(layout, n, two_scores):
                found[numbered[1]][""] = n
            elif rest and (mark := side_named(rest)) and not never(layout, n, is_number):
                found[numbered[1]][mark] = n
    marks = list(dict.fromkeys(layout.columns[n].mark for n in layout.having(ColumnRole.PLAYER)))
    marks = sorted(marks) if all(len(mark) == 1 for mark in marks) else marks
    return [
        [each[""]] if "" in each else [each[mark] for mark in marks]
        for each in found.values()
        if "" in each or (len(marks) == 2 and set(each) == set(marks))
    ]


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
