"""The preview's form: all that the organiser can say about how a file is read."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.files import Choices, ColumnRole, FileColumn, FileOutline
from league.files.errors import quoted
from league.files.headings import letter
from league.files.outline import GridRow, RowMark, RowUse
from league.services.imports import ImportReport
from league.services.jobs.importing import MOST_QUESTIONS, Preview
from league.web.shared.figure_fields import date_box

_NO_FILE = FileOutline((), (), 1, ())
# Each is a field of `Choices`.
_PLAIN = ("first_date", "first_row", "date_order", "decimal_mark", "sheet")


class ShownCell(NamedTuple):
    text: str
    colour: str
    is_retyped: bool


class ShownRow(NamedTuple):
    row: GridRow
    mark: RowMark
    tick: forms.BoundField | None
    cells: list[ShownCell]
    has_problem: bool


class ReadingForm(forms.Form):
    """The boxes show what the reader worked out, and become `Choices` only once they are changed,
    as the reader has ways with an untidy list that no choice of columns can express.
    """

    first_date = forms.DateField(
        label=_("Date of the first session"),
        help_text=_("Numbered sessions follow it, a week apart."),
        required=False,
        widget=date_box(),
    )
    first_row = forms.IntegerField(
        label=_("First row below the headings"), min_value=1, required=False
    )
    date_order = forms.ChoiceField(
        label=_("Dates"),
        choices=[("", _("Work it out")), ("dmy", _("Day first")), ("mdy", _("Month first"))],
        required=False,
    )
    decimal_mark = forms.ChoiceField(
        label=_("Decimals"),
        choices=[("", _("Work it out")), (".", _("With a point")), (",", _("With a comma"))],
        required=False,
    )
    sheet = forms.CharField(label=_("Name of the sheet"), max_length=100, required=False)
    go_to = forms.IntegerField(label=_("Go to row"), min_value=1, required=False)

    def __init__(
        self, chosen: Choices, preview: Preview, data: QueryDict | None = None, editing: str = ""
    ) -> None:
        """`editing` is the key of the row whose cells can be retyped."""
        super().__init__(data, initial={name: getattr(chosen, name) for name in _PLAIN})
        self.chosen, self.preview = chosen, preview
        self.outline = preview.outline or _NO_FILE
        self.edited = next((row for row in self.outline.grid if row.key == editing), None)
        self._offer_settings()
        self._offer_columns()
        self._offer_rows()
        self._offer_questions()
        self._offer_matches()

    def choices(self) -> Choices:
        """Those of the preview, with whatever was changed on it."""
        chosen, data = self.chosen, self.cleaned_data
        plain = {x: data[x] or None for x in _PLAIN if x in self.changed_data}
        if "sheet" in plain:  # the rest was about another sheet
            return Choices(sheet=plain["sheet"], names=chosen.names)
        columns = chosen.columns
        if self._changes("column") or self.preview.question == "columns":
            roles = {x.index: data[f"column_{x.index}"] for x in self.outline.columns}
            columns = {index: ColumnRole(role) for index, role in roles.items() if role} or None
        names = {**chosen.names, **self._changes("same")}
        return replace(
            chosen,
            columns=columns,
            rows={**chosen.rows, **self._changes("row")},
            cells={**chosen.cells, **self._changes("cell")},
            answers={**chosen.answers, **self._changes("answer")},
            names={name: member for name, member in names.items() if member},
            **plain,
        )

    @property
    def can_undo(self) -> bool:
        return self.chosen != Choices()

    @property
    def opens_settings(self) -> bool:
        is_asked = self.preview.question in (*_PLAIN, "columns")
        return is_asked or bool(self.errors) or not self.outline.grid

    def other_warnings(self) -> list[str]:
        """Those that the form doesn't put as questions."""
        report = self.preview.report or ImportReport()
        asked = {each.assumption for each in self.outline.questions}
        asked |= {each.warning for each in report.near_names[:MOST_QUESTIONS]}
        return [warning for warning in report.warnings if warning not in asked]

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in _PLAIN if name in self.fields]

    def questions(self) -> list[forms.BoundField]:
        return self._group("answer") + self._group("same")

    def cells(self) -> list[forms.BoundField]:
        return self._group("cell")

    def columns(self) -> list[tuple[FileColumn, forms.BoundField, str]]:
        return [(x, self[f"column_{x.index}"], _colour(x)) for x in self.outline.columns]

    def rows(self) -> Iterator[ShownRow]:
        columns = self.outline.columns
        for row in self.outline.grid:
            mark, name = self.outline.mark_of(row), f"row_{row.key}"
            cells = [
                ShownCell(
                    row[x.index],
                    "unread" if x.index in mark.unread else _colour(x),
                    row.cell_key(x.index) in self.chosen.cells,
                )
                for x in columns
            ]
            tick = self[name] if name in self.fields else None
            yield ShownRow(row, mark, tick, cells, row.key in self.preview.problem_rows)

    def _group(self, kind: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(f"{kind}_")]

    def _changes(self, kind: str) -> dict[str, Any]:
        return {
            name.removeprefix(f"{kind}_"): self.cleaned_data[name]
            for name in self.changed_data
            if name.startswith(f"{kind}_")
        }

    def _offer(self, name: str, field: forms.Field, initial: object) -> None:
        field.required = False
        self.fields[name], self.initial[name] = field, initial

    def _offer_settings(self) -> None:
        outline = self.outline
        self.initial["first_row"] = self.chosen.first_row or outline.first_row
        if outline.sheets:
            names = [("", _("Work it out")), *((name, name) for name in outline.sheets)]
            self.fields["sheet"].widget = forms.Select(choices=names)
        needed = {
            "first_date": self.chosen.first_date,
            "first_row": outline.grid or self.chosen.first_row,
            "date_order": ColumnRole.DATE in outline.roles,
            "decimal_mark": {ColumnRole.SCORE, ColumnRole.HOME_SCORE} & set(outline.roles),
            "sheet": self.chosen.sheet or len(outline.sheets) > 1,
        }
        for name, is_needed in needed.items():
            if not is_needed and self.preview.question != name:
                del self.fields[name]

    def _offer_columns(self) -> None:
        roles = [(role.value, role.label) for role in self.outline.roles]
        for column in self.outline.columns:
            role = (self.chosen.columns or {}).get(column.index, column.role)
            unused = _("Leave out") if role or not column.note else column.note
            options = [("", unused), *roles]
            if role and role not in self.outline.roles:
                role = None
            label = _("Column %(letter)s") % {"letter": column.letter}
            field = forms.ChoiceField(label=label, choices=options)
            self._offer(f"column_{column.index}", field, role or "")

    def _offer_rows(self) -> None:
        for row in self.outline.grid:
            use = self.outline.mark_of(row).use
            if use is not RowUse.HEADINGS:
                field = forms.BooleanField(widget=forms.CheckboxInput({"value": "on"}))
                self._offer(f"row_{row.key}", field, use is not RowUse.LEFT_OUT)
        if self.edited is None:
            return
        for column in self.outline.columns:
            label = f"{letter(column.index)} {column.heading[:60]}".strip()
            key = self.edited.cell_key(column.index)
            self._offer(f"cell_{key}", forms.CharField(label=label), self.edited[column.index])

    def _offer_questions(self) -> None:
        for each in self.outline.questions:
            field = _one_of(each.text, each.options)
            self._offer(f"answer_{each.key}", field, each.answer or each.default)

    def _offer_matches(self) -> None:
        near = self.preview.report.near_names[:MOST_QUESTIONS] if self.preview.report else []
        matched = {**self.chosen.names, **self.preview.former_names}
        members = {name: (member,) for name, member in matched.items()}
        for name, offered in (members | {each.name: each.members for each in near}).items():
            options = {"": _("A new player")} | {x: x for x in offered}
            field = _one_of(_("Who is %(name)s?") % {"name": quoted(name)}, options)
            self._offer(f"same_{name}", field, self.chosen.names.get(name, ""))


def _one_of(label: str, options: Mapping[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, label_suffix="", choices=list(options.items()), widget=forms.RadioSelect
    )


def _colour(column: FileColumn) -> str:
    """Names, figures, and whatever else is read. The column's box says it in words."""
    if column.role is None:
        return "other" if column.note else "unread"
    if column.role.endswith(("player", "name", "infix", "home", "away", "winner", "loser")):
        return "names"
    return "figures" if column.role.endswith(("score", "place", "seed", "counter")) else "other"
