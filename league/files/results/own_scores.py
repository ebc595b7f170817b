"""Scores with no opponents: who scored what on each evening."""

from collections.abc import Iterable, Iterator

from gameplugins.contract import _
from league.files.errors import row_key
from league.files.layout import TableLayout
from league.files.questions import Question
from league.files.results.lines import ResultLine
from league.files.results.records import TableRow


def own_scores(layout: TableLayout, lines: Iterable[ResultLine]) -> Iterator[TableRow]:
    """A table of one for each. Whoever has no score was absent."""
    seen = set()
    for line in lines:
        (side,) = line.sides
        key = line.date, side.names()
        if side.score is None or (side.score == 0 and _zero(layout, line) == "absent"):
            continue
        # Totals below the last evening would take its date.
        if line.date and not line.is_dated and key in seen and not _is_wanted(layout, line):
            continue
        seen.add(key)
        yield TableRow(line.row, line.round, line.date, None, line.sides, game=line.game)


def _zero(layout: TableLayout, line: ResultLine) -> str:
    if layout.choices.zero:
        return layout.choices.zero
    question = Question(
        "zero",
        _("%(name)s has a 0, which may be a score or an absence.")
        % {"name": line.sides[0].players[0].name},
        {"absent": _("A 0 means absent"), "score": _("A 0 is a score")},
        line.row,
    )
    return layout.answer(layout.questions.asked.get("zero", question))


def _is_wanted(layout: TableLayout, line: ResultLine) -> bool:
    return is_repeat_wanted(layout, line.row, line.sides[0].players[0].name)


def is_repeat_wanted(layout: TableLayout, row: int, name: str) -> bool:
    text = _("%(name)s already has a row above this one.") % {"name": name}
    options = {"skip": _("Leave the row out"), "keep": _("Count this row too")}
    if layout.answer(Question(f"again-{row_key(row)}", text, options, row)) == "keep":
        return True
    layout.leave_out(row)
    return False
