"""The boxes for a game's counters: one for each side, folded away until they are used."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django import forms

from league.web.shared.figure_fields import FigureField


@dataclass(frozen=True)
class HandColumn:
    """One thing that is written down for every side."""

    title: str
    help: str
    boxes: list[forms.BoundField]
    is_folded: bool

    @classmethod
    def of(
        cls, title: str, boxes: list[forms.BoundField], *, rare: bool, help: str = ""
    ) -> "HandColumn":
        is_used = any(box.errors or box.value() not in (None, "") for box in boxes)
        return cls(title, help, boxes, rare and not is_used)


class CountField(FigureField):
    def __init__(self, label: str, initial: int | None = None) -> None:
        super().__init__(whole=True, label=label, initial=initial, required=False)
        self.widget.attrs |= {"autocomplete": "off", "pattern": r"\s*[0-9]*\s*"}


class CounterBoxes:
    """Adds its fields to a form. An empty box counts as 0."""

    def __init__(
        self,
        form: forms.Form,
        counters: Mapping[str, str],
        names: Sequence[str],
        current: Mapping[str, Sequence[int]],
    ) -> None:
        self.form, self.counters = form, counters
        self.fields = {
            counter: [f"counter-{number}.{side}" for side in range(len(names))]
            for number, counter in enumerate(counters)
        }
        for counter, fields in self.fields.items():
            figures = dict(enumerate(current.get(counter, ())))
            for side, field in enumerate(fields):
                form.fields[field] = CountField(names[side], figures.get(side) or None)

    @property
    def columns(self) -> list[HandColumn]:
        return [
            HandColumn.of(self.counters[counter], [self.form[x] for x in fields], rare=True)
            for counter, fields in self.fields.items()
        ]

    @property
    def typed(self) -> dict[str, list[int]]:
        """Once the form is valid."""
        cleaned = self.form.cleaned_data
        noted = {name: [cleaned[x] or 0 for x in fields] for name, fields in self.fields.items()}
        return {name: figures for name, figures in noted.items() if any(figures)}
