"""Which columns of a results file belong to which side."""

import re
from dataclasses import dataclass

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading
from league.files.layout import TableLayout
from league.files.numbers import counting_number
from league.files.people import NAME_ROLES, PersonColumns, person_columns

ROLES = (
    *(ColumnRole.ROUND, ColumnRole.DATE, ColumnRole.TABLE, *NAME_ROLES),
    *(ColumnRole.SCORE, ColumnRole.SIDE, ColumnRole.NOTE, ColumnRole.ENTRY, ColumnRole.PLACE),
    ColumnRole.GAME,
)
BOTH_SCORES = re.compile(r"(-?[\d.,/¼½¾]+) ?[-–:] ?(-?[\d.,/¼½¾]+)")  # 100-58


@dataclass(frozen=True)
class SideColumns:
    people: list[PersonColumns]
    score: int
    half: int | None = None  # which figure of "100-58", where one column has both


def side_columns(layout: TableLayout) -> list[SideColumns]:
    """One for the long form. In the wide form, the nth score goes with the nth player or pair."""
    if not layout.chosen:
        _settle(layout)
    people, scores = person_columns(layout), layout.having(ColumnRole.SCORE)
    if not people:
        raise layout.ask(_("No column with names was found. Choose the columns."))
    if not scores:
        raise layout.ask(_("No column with scores was found. Choose the columns."))

    def mark(person: PersonColumns) -> str:
        return layout.columns[min(person.values())].mark

    numbered = all(map(mark, people))
    if numbered and all(layout.columns[index].mark for index in scores):
        people.sort(key=mark)
        scores.sort(key=lambda index: layout.columns[index].mark)
    slots: list[tuple[int, int | None]] = [(index, None) for index in scores]
    if len(scores) == 1 < len(people) and any(map(BOTH_SCORES.match, layout.values(scores[0]))):
        slots = [(scores[0], 0), (scores[0], 1)]
        if numbered:
            people.sort(key=mark)
    size, left_over = divmod(len(people), len(slots))
    if left_over:
        raise layout.ask(_("It isn't clear which score belongs to whom. Choose the columns."))
    sides = [SideColumns(people[n * size : (n + 1) * size], *x) for n, x in enumerate(slots)]
    return sorted(sides, key=lambda side: mark(side.people[0])) if numbered else sides


def _settle(layout: TableLayout) -> None:
    if not layout.having(*NAME_ROLES):  # "Koppel 1" against "Koppel 2"
        for index in layout.having(ColumnRole.ENTRY) or layout.having(ColumnRole.TEAM):
            layout.columns[index] = Heading(ColumnRole.PLAYER, mark=layout.columns[index].mark)
    layout.drop(layout.having(ColumnRole.TEAM))
    # "Plaats" may be where they played.
    layout.drop([n for n in layout.having(ColumnRole.PLACE) if not _counts(layout, n)])
    layout.drop([n for n in layout.having(ColumnRole.GAME) if _counts(layout, n)])
    scores = layout.having(ColumnRole.SCORE)
    exact = [index for index in scores if layout.columns[index].exact]
    if len(exact) == len(person_columns(layout)):
        layout.drop([index for index in scores if index not in exact])


def _counts(layout: TableLayout, column: int) -> bool:
    return all(counting_number(cell) for cell in layout.values(column))
