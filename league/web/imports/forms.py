import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.files import MAX_BYTES, Choices, ColumnRole, FileColumn, FileOutline, FileTooLarge
from league.files.limits import check_bytes
from league.models import Job
from league.services.jobs.importing import Preview

_COLUMN = re.compile(r"column_([0-9]{1,3})")
_SAMPLES = 3


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        help_text=_("Excel, LibreOffice, CSV or plain text."),
        required=False,
        allow_empty_file=True,
    )
    text = forms.CharField(
        label=_("Or paste it here"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "wrap": "off"}),
    )

    content = b""

    def clean(self) -> None:
        if self.cleaned_data.get("file") is not None:
            # One byte too many is enough to refuse it.
            self.content = self.cleaned_data["file"].read(MAX_BYTES + 1)
        elif self.cleaned_data.get("text", "").strip():
            self.content = self.cleaned_data["text"].encode(errors="replace")
        elif not self.errors:
            raise forms.ValidationError(_("Choose a file, or paste the list."))
        try:
            check_bytes(len(self.content))
        except FileTooLarge as error:
            raise forms.ValidationError(str(error)) from None


class ReadingForm(forms.Form):
    """How to read a file. It names the job that holds the file.

    The boxes show what the reader worked out. They become `Choices` only once someone has
    changed them, as the reader has ways with an untidy list that no choice of columns can express.
    """

    job = forms.CharField(widget=forms.HiddenInput)
    columns_chosen = forms.BooleanField(required=False, widget=forms.HiddenInput)
    first_row_chosen = forms.BooleanField(required=False, widget=forms.HiddenInput)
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

    ANSWERS = ("first_row", "date_order", "decimal_mark", "sheet")

    def __init__(self, data: QueryDict | None = None, **how: Any) -> None:
        super().__init__(data, **how)
        for name in self.ANSWERS:
            self.fields[name].show_hidden_initial = True
        for name in filter(_COLUMN.fullmatch, data or ()):
            self.fields[name] = _column_field(ColumnRole)

    @classmethod
    def showing(cls, job: Job, choices: Choices, preview: Preview) -> "ReadingForm":
        outline = preview.outline
        form = cls(
            initial={
                "job": job.pk,
                "columns_chosen": choices.columns is not None or preview.question == "columns",
                "first_row_chosen": choices.first_row is not None,
                "first_row": choices.first_row or (outline and outline.first_row),
                **{name: getattr(choices, name) for name in cls.ANSWERS[1:]},
            }
        )
        if outline:
            form._offer_columns(outline, choices.columns)
        unneeded = [] if preview.is_workbook else ["sheet"]
        if outline and ColumnRole.SCORE not in outline.roles:
            unneeded += ["date_order", "decimal_mark"]
        for name in unneeded:
            del form.fields[name]
        return form

    @property
    def was_changed(self) -> bool:
        """Since the preview was shown, which then no longer says what would be imported."""
        return any(self.fields[name].show_hidden_initial for name in self.changed_data)

    def choices(self) -> Choices:
        data, changed = self.cleaned_data, self.changed_data
        columns = {
            int(found[1]): ColumnRole(role)
            for name, role in data.items()
            if (found := _COLUMN.fullmatch(name)) and role
        }
        same_sheet = "sheet" not in changed
        columns_chosen = data["columns_chosen"] or any(map(_COLUMN.fullmatch, changed))
        row_chosen = data["first_row_chosen"] or "first_row" in changed
        return Choices(
            columns=columns if columns and columns_chosen and same_sheet else None,
            first_row=data["first_row"] if row_chosen and same_sheet else None,
            **{name: data[name] or None for name in self.ANSWERS[1:]},
        )

    def column_fields(self) -> Iterator[forms.BoundField]:
        return (self[name] for name in self.fields if _COLUMN.fullmatch(name))

    def other_fields(self) -> Iterator[forms.BoundField]:
        return (self[name] for name in self.ANSWERS if name in self.fields)

    def _offer_columns(self, outline: FileOutline, chosen: Mapping[int, ColumnRole] | None) -> None:
        for column in outline.columns:
            name = f"column_{column.index}"
            field = self.fields[name] = _column_field(outline.roles)
            field.label = _("Column %(letter)s") % {"letter": column.letter}
            field.help_text = _samples(column, outline)
            self.initial[name] = (chosen.get(column.index) if chosen else column.role) or ""


def _column_field(roles: Iterable[ColumnRole]) -> forms.ChoiceField:
    choices = [("", _("Leave out")), *((role.value, role.label) for role in roles)]
    return forms.ChoiceField(choices=choices, required=False, show_hidden_initial=True)


def _samples(column: FileColumn, outline: FileOutline) -> str:
    below = [cells[column.index] for number, cells in outline.rows if number >= outline.first_row]
    texts = [column.heading, *[cell for cell in below if cell][:_SAMPLES]]
    return " · ".join(text[:40] for text in texts if text)
