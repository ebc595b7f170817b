"""The form for one hand, derived from what the game asks under its options."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from gameplugins.contract import Hand, Json
from league.errors import InvalidInput
from league.queries.schemas import choices_of, field_schemas
from league.web.results.counter_fields import CounterBoxes, HandColumn
from league.web.shared.figure_fields import FigureField
from league.web.shared.values_forms import ValuesForm


class OutrightChoice(forms.RadioSelect):
    """ "Nobody" is an answer like the others, so a new hand starts with none of them ticked."""

    is_answered = False

    def format_value(self, value: Any) -> Any:
        return super().format_value(value) if self.is_answered or value is not None else []


class HandForm(forms.Form):
    """A list becomes a box per side, named `pips.0`, `pips.1` and so on."""

    def __init__(
        self,
        hand_type: type[Hand],
        names: Sequence[str],
        data: Mapping[str, Any] | None = None,
        *,
        current: Json | None = None,
        counters: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(data, prefix="hand")
        self.names = names
        self.schemas = field_schemas(hand_type)
        self.lists = [name for name, each in self.schemas.items() if each.get("type") == "array"]
        self.doubts: list[str] = []
        current = current or {}
        plain = ValuesForm(hand_type, current=current, leave_out=self.lists).fields
        for name, schema in self.schemas.items():
            if name in self.lists:
                written = current.get(name) or [None] * len(names)
                optional = not hand_type.model_fields[name].is_required()
                for index, (side, value) in enumerate(zip(names, written, strict=False)):
                    self.fields[f"{name}.{index}"] = _box(schema["items"], side, value, optional)
            elif "x-nobody" in schema:
                self.fields[name] = _outright_choice(
                    schema, names, current.get(name), bool(current)
                )
            elif schema.get("x-side"):
                self.fields[name] = _side_choice(schema, names, current.get(name))
            elif name in plain:
                self.fields[name] = plain[name]
        # A game that has no mapping for its counters asks for them in fields of their own.
        self.mapping = next((x for x, each in self.schemas.items() if "x-counters" in each), "")
        asked = counters if counters and self.mapping else {}
        self.counters = CounterBoxes(self, asked, names, current.get(self.mapping, {}))

    @property
    def columns(self) -> list[HandColumn]:
        return [*map(self._column, self.lists), *self.counters.columns]

    @property
    def questions(self) -> list[forms.BoundField]:
        """What every hand must say about the whole table."""
        return [self[name] for name, schema in self.schemas.items() if "x-nobody" in schema]

    @property
    def extras(self) -> list[forms.BoundField]:
        """What else is written down once for the whole table."""
        asked = {each.name for each in self.questions}
        return [self[name] for name in self.schemas if name in self.fields and name not in asked]

    @property
    def extras_matter(self) -> bool:
        fields = self.extras
        used = any(
            each.errors or each.field.required or each.value() not in (None, "") for each in fields
        )
        return used or bool(self.doubts) or not self.lists

    @property
    def hand(self) -> Json:
        """What was typed, once valid. Anything left blank takes the game's default."""
        typed = self.cleaned_data
        hand = {name: typed[name] for name in self.schemas if typed.get(name) not in (None, "")}
        for name in self.lists:
            figures = [typed[f"{name}.{index}"] for index in range(len(self.names))]
            if any(figure is not None for figure in figures):
                blank = self.schemas[name].get("x-blank")
                hand[name] = [blank if figure is None else figure for figure in figures]
        if noted := self.counters.typed:
            hand[self.mapping] = noted
        return hand

    def show(self, invalid: InvalidInput, position: int) -> None:
        """Puts each problem beside its box, or on top if it is about another hand."""
        for problem in invalid.problems:
            path = problem.path
            if path[:2] == ("hands", position):
                box = ".".join(map(str, path[2:]))
                self.add_error(box if box in self.fields else None, problem.message)
            else:
                self.add_error(None, located(problem.path, problem.message))

    def _column(self, name: str) -> HandColumn:
        schema = self.schemas[name]
        boxes = [self[f"{name}.{index}"] for index in range(len(self.names))]
        title, rare = _(schema.get("title", "")), bool(schema.get("x-rare"))
        return HandColumn.of(title, boxes, rare=rare, help=_help(schema))


def located(path: Sequence[str | int], message: str) -> str:
    if len(path) > 1 and path[0] == "hands" and isinstance(path[1], int):
        return _("Hand %(number)s: %(problem)s") % {"number": path[1] + 1, "problem": message}
    return message


def figure_box(label: str, *, whole: bool = False, signed: bool = True, **more: Any) -> forms.Field:
    """The pattern lets a phone with no connection refuse what is no number."""
    field = FigureField(whole=whole, label=label, **more)
    sign = r"[\-−]?" if signed else ""
    digits = "[0-9]+" if whole else "[0-9]*([0-9½]|[.,][0-9]+)"
    field.widget.attrs |= {
        "autocomplete": "off",
        "pattern": rf"\s*{sign}{digits}\s*",
    }
    if signed:
        field.widget.attrs["data-signed"] = _("Plus or minus")
    return field


def _box(schema: Json, side: str, value: Any, optional: bool) -> forms.Field:
    common: dict[str, Any] = {"label": side, "initial": value}
    required = not optional and not schema.get("nullable")
    if "enum" in schema:
        by_text = {str(each): each for each in schema["enum"]}
        return forms.TypedChoiceField(
            choices=[("", "–"), *choices_of(schema)],
            coerce=by_text.get,
            empty_value=None,
            required=required,
            **common,
        )
    if schema.get("type") == "boolean":
        return forms.BooleanField(required=False, **common)
    if schema.get("type") == "string":
        return forms.CharField(required=False, **common)
    signed = all(schema.get(bound, -1) < 0 for bound in ("minimum", "exclusiveMinimum"))
    whole = schema.get("type") == "integer"
    return figure_box(whole=whole, signed=signed, required=required, **common)


def _side_choice(schema: Json, names: Sequence[str], value: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=_(schema.get("title", "")),
        help_text=_help(schema),
        choices=[("", "–"), *enumerate(names)],
        coerce=int,
        empty_value=None,
        initial=value,
        required=not schema.get("nullable"),
    )


def _outright_choice(
    schema: Json, names: Sequence[str], value: Any, is_answered: bool
) -> forms.Field:
    widget = OutrightChoice({"required": True})
    widget.is_answered = is_answered
    return forms.TypedChoiceField(
        label=_(schema.get("title", "")),
        help_text=_help(schema),
        choices=[*enumerate(names), ("", _(schema["x-nobody"]))],
        coerce=int,
        empty_value=None,
        initial=value,
        required=False,
        widget=widget,
    )


def _help(schema: Json) -> str:
    return _(schema["description"]) if "description" in schema else ""
