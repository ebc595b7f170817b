"""How to answer an import's questions and warnings at the command line."""

import shlex
from collections.abc import Iterable

from django.utils.translation import gettext as _

from league.errors import InvalidInput, Refused
from league.files import FileOutline, UnreadableFile
from league.files.errors import at_row, row_key
from league.files.outline import RowUse
from league.files.questions import Question
from league.services.imports import ImportReport
from league.services.imports.refusals import names_to_match, row_of

MOST_SHOWN = 20


def advice_on_refusal(error: UnreadableFile) -> list[str]:
    outline = error.outline
    if error.question == "date_order":
        return [_("Add --date-order dmy or --date-order mdy.")]
    if error.question == "decimal_mark":
        return [_('Add --decimal-mark "." or --decimal-mark ",".')]
    if error.question == "first_date":
        return [_("Add --first-date with that date, such as 2026-09-01.")]
    if outline is None:
        return []
    if error.question == "answers":
        first, *others = (each for each in outline.questions if each.is_open)
        return [_("Answer by adding one of these:"), *_options(first), *_asked(others)]
    if error.question == "columns":
        return _columns(outline)
    if error.question == "rows" and error.row:
        return [_about_keeping()]
    return [_about_a_row(error.row)] if error.row else []


def advice_on_row(error: InvalidInput | Refused, outline: FileOutline | None) -> list[str]:
    """Only a file of rows has an outline."""
    row = outline and row_of(error)
    matches = [f"  {_same(name, member)}" for name, member in names_to_match(error).items()]
    return [*matches, _("Nothing was imported."), *([_about_a_row(row)] if row else [])]


def advice_on_warnings(outline: FileOutline | None, report: ImportReport) -> list[str]:
    lines = []
    if outline and (assumed := [each for each in outline.questions if each.assumption]):
        lines += [_("To choose otherwise, add one of these:"), *_asked(assumed)]
    if outline and any(x.use is RowUse.LEFT_OUT and x.note for x in outline.marks.values()):
        lines.append(_about_keeping())
    if report.near_names:
        near = report.near_names[0]
        flag = _same(near.name, near.members[0])
        advice = _(
            "Before importing, match a name with an option such as %(option)s. "
            "Afterwards, merge the two on the club's Players page."
        )
        lines.append(advice % {"option": flag})
    return lines


def _same(name: str, member: str) -> str:
    return f"--same {shlex.quote(f'{name}={member}')}"


def _about_keeping() -> str:
    return _("To read a row that was left out, add --keep-rows with its number.")


def _about_a_row(row: int) -> str:
    advice = _("Correct the file, or retype a cell with --cell, or add %(option)s.")
    return advice % {"option": f"--skip-rows {shlex.quote(row_key(row))}"}


def _asked(questions: Iterable[Question]) -> list[str]:
    shown = list(questions)[:MOST_SHOWN]
    return [line for each in shown for line in (at_row(each.row, each.text), *_options(each))]


def _options(question: Question) -> list[str]:
    if question.key == "zero":
        return [f"  --zero {option}  {label}" for option, label in question.options.items()]
    return [
        f"  --answer {shlex.quote(f'{question.key}={option}')}  {label}"
        for option, label in question.options.items()
    ]


def _columns(outline: FileOutline) -> list[str]:
    columns = [
        f"  {each.letter}: " + " | ".join(cells[each.index][:25] for _n, cells in outline.rows[:4])
        for each in outline.columns[:30]
    ]
    advice = _("Add --column LETTER=ROLE for each column to read. The roles are: %(roles)s")
    headings = _("If the headings were not recognised, also add --first-row N.")
    return [*columns, advice % {"roles": ", ".join(outline.roles)}, headings]
