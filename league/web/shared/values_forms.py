"""Forms derived from typed values: a game's options, a stage's settings, a season's."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from gameplugins.contract import InvalidInput, Json, Options
from gameplugins.contract.values import Values
from league.queries.schemas import choices_of, field_schemas
from league.web.shared.figure_fields import (
    FigureField,
    FigureListField,
    NameListField,
    RankedChoiceField,
)
from league.web.shared.problems import add_problems


@dataclass(frozen=True)
class RareFields:
    """Fields that few clubs need. They are laid out as one, folded away unless they are in use."""

    fields: list[forms.BoundField]
    is_open: bool
    is_hidden = False

    @property
    def name(self) -> str:
        return self.fields[0].name

    def as_field_group(self) -> str:
        return render_to_string("league/forms/rare_fields.html", {"rare": self})


class ValuesForm(forms.Form):
    """One field for each of the model's. Once valid, `values` is the JSON to hand to a service.

    What has no field here, by `leave_out` or because it is a nested object, keeps its value in
    `current`.
    """

    template_name = "league/forms/values.html"

    def __init__(
        self,
        model: type[Values],
        data: Mapping[str, Any] | None = None,
        *,
        current: Json | None = None,
        leave_out: Collection[str] = (),
        online: bool = True,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.model = model
        self.values: Json = dict(current or {})
        filled_in = _filled_in(model, self.values) if issubclass(model, Options) else ()
        for name, schema in field_schemas(model).items():
            if name in leave_out or (schema.get("x-online") and not online):
                continue
            initial = None if name in filled_in else self.values.get(name, schema.get("default"))
            if field := _field(schema, initial):
                self.fields[name] = field

    def __iter__(self) -> Iterator[Any]:
        schemas = field_schemas(self.model)
        rare = [self[name] for name in self.fields if schemas.get(name, {}).get("x-rare")]
        yield from (field for field in super().__iter__() if field not in rare)
        if rare:
            yield RareFields(rare, any(_is_in_use(each, schemas[each.name]) for each in rare))

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            merged = self.values | self.cleaned_data
            # A blank field takes its default.
            self.values = {name: value for name, value in merged.items() if value not in (None, "")}
            try:
                self.model.parse(self.values)
            except InvalidInput as invalid:
                add_problems(self, invalid)
        return self.cleaned_data


class OverridesForm(ValuesForm):
    """A game's options where each may be left as the tournament has it."""

    def __init__(
        self,
        model: type[Values],
        data: QueryDict | None,
        *,
        current: Json,
        prefix: str,
        leave_out: Collection[str] = (),
    ) -> None:
        posted = data_for(prefix, data)
        super().__init__(model, posted, current=current, leave_out=leave_out, prefix=prefix)
        unchanged = ("", _("Unchanged"))
        for name, field in self.fields.items():
            if isinstance(field, forms.BooleanField):
                self.fields[name] = forms.TypedChoiceField(
                    label=field.label,
                    choices=[unchanged, ("True", _("Yes")), ("False", _("No"))],
                    coerce="True".__eq__,
                    required=False,
                )
            elif isinstance(field, forms.ChoiceField):
                field.choices = [unchanged, *(c for c in field.widget.choices if c[0] != "")]
            self.fields[name].initial = current.get(name)
            self.fields[name].help_text = ""

    def clean(self) -> dict[str, Any]:
        """They make sense only on top of the tournament's options, so the service checks them."""
        merged = self.values | self.cleaned_data
        self.values = {name: value for name, value in merged.items() if value not in (None, "", [])}
        return self.cleaned_data


def data_for(prefix: str, data: QueryDict | None) -> QueryDict | None:
    """What was posted, if this part was on the page. A box never shown is not one left unticked."""
    return data if data is not None and prefix in data.getlist("shown") else None


def _is_in_use(field: forms.BoundField, schema: Json) -> bool:
    value = field.value()
    return bool(field.errors or (value and str(value) != str(schema.get("default"))))


def _filled_in(model: type[Options], stored: Json) -> list[str]:
    """The options that the game works out from others. Shown blank, they go on following those."""
    names: list[str] = []
    for name, field in model.model_fields.items():
        if field.default is None and stored.get(name) is not None:
            rest = {key: value for key, value in stored.items() if key not in (*names, name)}
            with suppress(InvalidInput):
                if model.parse(rest) == model.parse(stored):
                    names.append(name)
    return names


def _field(schema: Json, initial: Any) -> forms.Field | None:
    common: dict[str, Any] = {
        "label": _(schema.get("title", "")),
        "help_text": _(schema["description"]) if "description" in schema else "",
        "initial": initial,
        "required": False,
    }
    kind, items = schema.get("type"), schema.get("items", {})
    if "enum" in schema:
        blank = [("", _("As usual"))] if schema.get("nullable") else []
        by_text: Callable[[str], Any] = {str(value): value for value in schema["enum"]}.get
        return forms.TypedChoiceField(choices=blank + choices_of(schema), coerce=by_text, **common)
    if kind == "boolean":
        return forms.BooleanField(**common)
    if kind in ("integer", "number"):
        suggestions = schema.get("x-suggestions", ())
        return FigureField(whole=kind == "integer", suggestions=suggestions, **common)
    if kind == "string":
        box = forms.Textarea({"rows": 4}) if schema.get("x-multiline") else forms.TextInput()
        return forms.CharField(widget=box, **common)
    if kind == "array" and "enum" in items:
        return RankedChoiceField(choices=choices_of(schema), **common)
    if kind == "array" and items.get("type") in ("integer", "number"):
        return FigureListField(**common)
    if kind == "array" and items.get("type") == "string" and not items.get("nullable"):
        return NameListField(**common)
    return None
