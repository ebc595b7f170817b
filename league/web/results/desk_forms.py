"""A slip as it is typed at the desk, with the answers to what the desk has asked about it."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from league.engine.standings_settings import MAX_SIDES
from league.services.results.desk import TiebreakNeeded, TypedSlip
from league.web.results.hand_form import figure_box
from league.web.shared.figure_fields import typed_number

# A dash straight after a figure separates; any other is a minus.
_BETWEEN_SCORES = re.compile(r"(?:,?\s+[-–]\s+|,?\s+|[;/+:]|(?<=[0-9½])[-–])+")
_PLACES = re.compile(r"^\s*p", re.IGNORECASE)  # "p 1 2" gives places instead


class FiguresField(forms.CharField):
    def clean(self, value: Any) -> Any:
        return _figures(super().clean(value))


def _figures(typed: str) -> list[int | float]:
    return [typed_number(each) for each in _BETWEEN_SCORES.split(typed) if each]


class SlipForm(forms.Form):
    table = forms.RegexField(
        r"^#?[0-9]{1,9}$",
        label=_("Table"),
        strip=True,
        error_messages={"invalid": _("Type a table's number, or # and the number on the slip.")},
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    totals = forms.CharField(
        label=_("Totals"), max_length=200, widget=forms.TextInput({"autocomplete": "off"})
    )
    stopped = forms.BooleanField(label=_("Time ran out"), required=False)
    seating = forms.RegexField(r"^[0-9]{1,18}:[0-9.\-]*$", required=False)
    overrules = forms.IntegerField(required=False)

    def __init__(self, data: QueryDict | None, counters: Mapping[str, str]) -> None:
        super().__init__(data)
        self.counters = {f"counter-{number}": name for number, name in enumerate(counters)}
        for box, name in self.counters.items():
            self.fields[box] = FiguresField(label=counters[name], max_length=200, required=False)
            self.fields[box].widget.attrs["autocomplete"] = "off"
        for side in range(MAX_SIDES):
            if (name := f"tiebreak-{side}") in self.data:
                self.fields[name] = figure_box("")

    def clean_totals(self) -> list[int | float]:
        return _figures(_PLACES.sub("", self.data["totals"]))

    @property
    def counter_boxes(self) -> list[forms.BoundField]:
        return [self[box] for box in self.counters]

    def slip(self) -> TypedSlip | None:
        """None unless the table and the scores can be read. A wrong tie-break is asked again."""
        if not self.is_bound or any(not name.startswith("tiebreak") for name in self.errors):
            return None
        typed = self.cleaned_data
        number, seating = typed["table"], typed["seating"]
        match = seating.partition(":")[0] or number.partition("#")[2]
        figures = [typed.get(f"tiebreak-{side}") for side in range(len(typed["totals"]))]
        return TypedSlip(
            typed["totals"],
            stopped=typed["stopped"],
            table=None if match else int(number),
            match=int(match) if match else None,
            is_places=bool(_PLACES.match(self.data["totals"])),
            counters={name: typed[box] for box, name in self.counters.items() if typed[box]},
            seating=seating,
            overrules=typed["overrules"],
            tiebreaks=figures if any(each is not None for each in figures) else (),
        )

    def tiebreak_boxes(self, asked: TiebreakNeeded) -> list[forms.BoundField]:
        names = [f"tiebreak-{side}" for side in asked.sides]
        for name, side in zip(names, asked.sides, strict=True):
            self.fields[name] = figure_box(str(asked.match.playing_sides[side]))
        first = next((name for name in names if name in self.errors), names[0])
        self.fields[first].widget.attrs["autofocus"] = True
        return [self[name] for name in names]

    def focus(self) -> None:
        at_fault = "totals" if "totals" in self.errors and "table" not in self.errors else "table"
        self.fields[at_fault].widget.attrs["autofocus"] = True
