"""Form fields for figures, as people type them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from django import forms
from django.forms.renderers import BaseRenderer
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from gameplugins.contract.values import exact, json_number
from league.errors import InvalidInput

_BETWEEN_FIGURES = re.compile(r"\s+[-–]\s+|,?\s+|;|(?<=[0-9½])[-–]")


def typed_number(text: str) -> int | float:
    """Reads 2.5, 2,5 and 2½ alike. Raises `ValidationError` for what is no number."""
    plain = text.strip().replace(",", ".").replace("−", "-").replace("½", ".5")
    try:
        number: Fraction = exact(plain)
    except InvalidInput as invalid:
        raise forms.ValidationError(invalid.problems[0].message) from None
    return json_number(number)


class SuggestingInput(forms.TextInput):
    """Any value, with the usual ones a tap away."""

    def __init__(self, suggestions: Sequence[object], attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.suggestions = suggestions

    def render(
        self,
        name: str,
        value: Any,
        attrs: dict[str, Any] | None = None,
        renderer: BaseRenderer | None = None,
    ) -> SafeString:
        box = super().render(name, value, {**(attrs or {}), "list": f"{name}-usual"}, renderer)
        options = format_html_join("", '<option value="{}">', ((s,) for s in self.suggestions))
        return format_html('{}<datalist id="{}-usual">{}</datalist>', box, name, options)


class FigureField(forms.Field):
    def __init__(
        self, *, whole: bool = False, suggestions: Sequence[object] = (), **kwargs: Any
    ) -> None:
        attrs = {"inputmode": "numeric" if whole else "decimal", "class": "figure"}
        widget = SuggestingInput(suggestions, attrs) if suggestions else forms.TextInput(attrs)
        super().__init__(**{"widget": widget, **kwargs})

    def to_python(self, value: Any) -> int | float | None:
        return typed_number(str(value)) if str(value or "").strip() or value == 0 else None


class FigureListField(forms.Field):
    """Such as `4 3 2 1` or `40-20`. A comma before a space separates; otherwise it is decimal."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> list[int | float] | None:
        words = [word for word in _BETWEEN_FIGURES.split((value or "").strip()) if word]
        if any(word.count(",") > 1 for word in words):
            raise forms.ValidationError(_("Put a space between the figures."))
        return [typed_number(word) for word in words] or None


class NameListField(forms.Field):
    """Such as `mars, slam`."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> list[str]:
        return [" ".join(name.split()) for name in (value or "").split(",") if name.strip()]


class LinesField(forms.CharField):
    """A list of texts, which may have commas in them."""

    widget = forms.Textarea({"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


def date_box() -> forms.DateInput:
    return forms.DateInput({"type": "date"}, "%Y-%m-%d")


def moment_field(label: Any, **how: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget, **how)


class RankedSelects(forms.MultiWidget):
    """First choice, second choice and so on."""

    use_fieldset = True
    template_name = "league/forms/ranked.html"

    def __init__(self, choices: Sequence[tuple[str, str]], depth: int) -> None:
        selects = [
            forms.Select(
                {"aria-label": _("Choice %(number)s") % {"number": number}}, [("", "–"), *choices]
            )
            for number in range(1, depth + 1)
        ]
        super().__init__(selects)

    def decompress(self, value: Any) -> list[Any]:
        return list(value or ())


class RankedChoiceField(forms.Field):
    LEAST_DEPTH = 5

    def __init__(self, *, choices: Sequence[tuple[str, str]], **kwargs: Any) -> None:
        depth = min(len(choices), max(self.LEAST_DEPTH, len(kwargs.get("initial") or ()) + 1))
        super().__init__(widget=RankedSelects(choices, depth), **kwargs)

    def to_python(self, value: Any) -> list[str]:
        return [choice for choice in value or () if choice]
