"""A row for each player and a column for each evening, or for each round of one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.people import NAME_ROLES, name_key, person_columns
from league.files.questions import Question
from league.files.results.cells import NOTHING, is_name, mostly, title_of, unread
from league.files.results.heading_rows import evening_labels
from league.files.results.labels import Label, label_in
from league.files.results.own_scores import is_repeat_wanted
from league.files.results.reshaping import Cells, reshaped
from league.files.results.vocabulary import is_summary

_HALF_A_YEAR = 26  # week 1 may follow week 52
_ABSENT = re.compile(
    r"|x+|a|ab|abs|absent|away|af|afw|afwezig|afgemeld|afm|z|ziek|ill|sick|vak|vakantie|dnp|dns"
    r"|n a|nvt|n v t|ng|bye|vrij|excused|aus|ausente|falt[ao]|no vino|np|descans[ao]|justificad[oa]"
)


def from_evening_columns(layout: TableLayout) -> TableLayout | None:
    """A row for each score, with its evening and no opponents."""
    labels = _labels(layout)
    people = _people(layout, labels)
    if not labels or not people:
        return None
    is_dated = any(each.date for each in labels.values())
    kept = people + layout.having(ColumnRole.GAME) + layout.having(ColumnRole.DATE) * (not is_dated)
    layout.columns = {n: layout.columns[n] for n in kept}
    if is_dated and not layout.chosen:  # then "Week 3" has yet to be played
        labels = {n: x for n, x in labels.items() if x.date or layout.values(n)}
    for n in labels:
        layout.columns[n], layout.column_notes[n] = Heading(ColumnRole.SCORE), title_of(layout, n)
    _keep_players(layout, people)
    layout.settle_error_cells()
    when = [Heading(ColumnRole.DATE), Heading(ColumnRole.ROUND)][not is_dated]
    return reshaped(layout, kept, [when, Heading(ColumnRole.SCORE)], _scores(layout, labels))


def _labels(layout: TableLayout) -> dict[int, Label]:
    top = layout.heading_row or GridRow(0, ())
    scores = layout.having(ColumnRole.SCORE)
    if layout.having(ColumnRole.TABLE, ColumnRole.WINNER):
        return {}
    labels = {n: x for n, x in evening_labels(top).items() if n not in layout.set_aside}
    if layout.chosen:
        if len(scores) > 1 and not labels.keys() >= set(scores):
            return {n: Label(count) for count, n in enumerate(scores, start=1)}
        return {n: each for n, each in labels.items() if n in scores}
    marks = {n: layout.columns[n].mark for n in scores}
    numbered = {n: Label(int(mark)) for n, mark in marks.items() if mark.isdecimal()}  # "Score 2"
    labels = labels or (numbered if len(numbered) > 1 else {})
    rounds = [each.round or 0 for each in labels.values()]
    starts_again = any(one - other > _HALF_A_YEAR for one, other in pairwise(rounds))
    if all(rounds) and (starts_again or len(set(rounds)) < len(rounds)):
        return {n: Label(count, x.date) for count, (n, x) in enumerate(labels.items(), start=1)}
    return labels


def _people(layout: TableLayout, labels: dict[int, Label]) -> list[int]:
    """One player or pair. A column of names needs no heading here."""
    if not labels or layout.column_notes:
        return []
    named = [n for n in layout.having(*NAME_ROLES) if n not in labels]
    if not named and not layout.chosen:
        texts = (n for n in unread(layout) if n < min(labels) and mostly(layout, n, is_name))
        named = list(texts)
        if len(named) != 1 or label_in(layout.values(named[0])[0]):
            return []
        layout.columns[named[0]] = Heading(ColumnRole.PLAYER)
    is_pair = any(layout.columns[n].partner for n in named)
    are_evenings = not all(n in layout.having(ColumnRole.SCORE) for n in labels)
    are_evenings |= all(label_in(title_of(layout, n)) for n in labels)
    count = len(person_columns(layout))
    return named if count == 1 or (count == 2 and is_pair and are_evenings) else []


def _keep_players(layout: TableLayout, people: list[int]) -> None:
    """Leaves out the rows with no name, which hold sums, and asks about a name that comes again."""
    body, seen = [], set()
    when = layout.having(ColumnRole.DATE, ColumnRole.GAME)
    for row in layout.body:
        name = " ".join(filter(None, (row[n] for n in people)))
        if not is_name(name) or (is_summary(name) and not layout.is_ticked(row)):
            layout.skip(row, note=_("Total"))
        elif when or name_key(name) not in seen or is_repeat_wanted(layout, row.number, name):
            body.append(row)
            seen.add(name_key(name))
    layout.body = body


def _scores(layout: TableLayout, labels: dict[int, Label]) -> Iterator[Cells]:
    for column, label in labels.items():
        for row in layout.body:
            cell = row[column].rstrip("*")
            if cell in NOTHING or (not cell.isdecimal() and _ABSENT.fullmatch(words(cell))):
                continue
            if re.fullmatch(r"\(\d.*\)", cell) and _brackets(layout, row) == "dropped":
                cell = cell[1:-1]
            yield row, (label.date or str(label.round), cell)


def _brackets(layout: TableLayout, row: GridRow) -> str:
    options = {"dropped": _("Scores that didn't count"), "negative": _("Negative scores")}
    text = _("Some scores stand in brackets.")
    first = layout.questions.asked.get("brackets", Question("brackets", text, options, row.number))
    return layout.answer(first)
