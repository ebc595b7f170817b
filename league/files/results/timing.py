"""Puts tables in their order, and gives them the rounds and dates that the file leaves out."""

import datetime
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from gameplugins.contract import _
from league.files.errors import UnreadableFile
from league.files.layout import TableLayout
from league.files.people import name_key
from league.files.questions import Question
from league.files.results.records import TableRow

_WEEK = datetime.timedelta(weeks=1)


def in_time(
    layout: TableLayout, tables: Sequence[TableRow], *, are_evenings: bool
) -> list[TableRow]:
    """`are_evenings` where the rounds are weeks or the like, in which one may play many games."""
    if (first := layout.choices.first_date) and not any(table.date for table in tables):
        if are_evenings or _are_rounds_sessions(layout, tables):
            tables = list(_dated(tables, first))
        else:
            tables = [replace(table, date=first) for table in tables]
    ordered = sorted(tables, key=lambda table: (table.date or datetime.date.min, table.round or 0))
    if not any(table.round or table.date for table in ordered):
        ordered = list(_in_order(ordered))
    _check_one_table_each(layout, ordered, are_evenings)
    return ordered


def _are_rounds_sessions(layout: TableLayout, tables: Sequence[TableRow]) -> bool:
    """Clubs number their weeks as rounds, and also the rounds of one evening."""
    if len({table.round for table in tables}) < 2 or all(table.is_own_score for table in tables):
        return True
    options = {
        "weekly": _("Each round is a session, a week apart"),
        "one": _("All are of one session"),
    }
    text = _("The file has several rounds and no dates.")
    return layout.answer(Question("rounds", text, options, default="weekly")) == "weekly"


def _dated(tables: Sequence[TableRow], first: datetime.date) -> Iterator[TableRow]:
    start = min(table.round or 1 for table in tables)
    for table in tables:
        weeks = (table.round or 1) - start
        if weeks > (datetime.date.max - first) / _WEEK:
            raise UnreadableFile(_("This row has no date."), row=table.row)
        yield replace(table, date=first + weeks * _WEEK, round=None)


def _in_order(tables: Sequence[TableRow]) -> Iterator[TableRow]:
    """A player who sits down again opens a round, and so does a table that is used again."""
    number = 1
    taken: set[Hashable] = set()
    for table in tables:
        needs = {*table.names(), *filter(None, [table.table])}
        if taken & needs:
            number, taken = number + 1, set()
        taken |= needs
        yield replace(table, round=number)


def _check_one_table_each(layout: TableLayout, tables: list[TableRow], are_evenings: bool) -> None:
    """Nobody plays twice in a round. On a date without rounds, only twice at a table is wrong."""
    seen: dict[Hashable, tuple[int, int]] = {}
    for position, table in enumerate(tables):
        when = -position - 1 if are_evenings or not table.round else table.round
        for person in (person for side in table.sides for person in side.players):
            key = (table.date, when, name_key(person.name))
            if key in seen:
                earlier, row = seen[key]
                text = _("%(name)s already plays in row %(first)s, in the same round.")
                text %= {"name": person.name, "first": row}
                if earlier == position:
                    raise UnreadableFile(text, row=person.row)
                options = {"yes": _("Players have several games in a round")}
                question = Question("several", text, options, person.row)
                layout.answer(layout.questions.asked.get("several", question))
            seen[key] = position, person.row
