"""Typed input. Forms, validation and the API's description all derive from these models.

A field's `title` is its label and its `description` its help. `json_schema_extra` may add:

- `x-labels`: `{value: label}` for the choices of a `Literal`;
- `x-suggestions`: usual values of a number, offered beside the default;
- `x-side`: true on a hand's field that holds the index of a side;
- `x-nobody`: on such a field, the words for no side, which the scorer must then choose outright;
- `x-blank`: on a hand's list, the figure that an empty box stands for;
- `x-counters`: true on a hand's mapping from each of the game's counters to a list of figures;
- `x-multiline`: true on text that needs a box, such as a deck;
- `x-online`: true on an option that means nothing at a real table;
- `x-rare`: true on an option, or a list in a hand, that a form may fold away until it is used.

Every list in a hand has one figure for each side.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Self, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
)

from gameplugins.contract.text import _

LARGEST_FIGURE = 10**9
DECIMAL_PLACES = 4


@dataclass(frozen=True)
class Problem:
    """One thing wrong. `path` leads to it, as in `("hands", 2, "pips", 0)`."""

    path: tuple[str | int, ...]
    message: str


class InvalidInput(ValueError):
    """Options, settings or a hand that can't be right."""

    def __init__(self, message: str, *path: str | int, more: Iterable[Problem] = ()) -> None:
        super().__init__(message)
        self.problems = (Problem(path, message), *more)

    def inside(self, *prefix: str | int) -> "InvalidInput":
        """The same problems, as seen from the structure that holds this one."""
        return all_of([Problem((*prefix, *each.path), each.message) for each in self.problems])

    def __str__(self) -> str:
        return " ".join(
            f"{'.'.join(map(str, each.path))}: {each.message}" if each.path else each.message
            for each in self.problems
        )


def all_of(problems: Iterable[Problem]) -> InvalidInput:
    first, *more = problems
    return InvalidInput(first.message, *first.path, more=more)


class Values(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_not_one(cls, value: object, info: ValidationInfo) -> object:
        """Pydantic would read `true` as 1. Its strict mode would refuse "12" from a form."""
        listed = isinstance(value, list | tuple)
        for index, item in enumerate(value if isinstance(value, list | tuple) else [value]):
            if isinstance(item, bool) and info.field_name:
                kinds = _kinds_in(cls.model_fields[info.field_name].annotation)
                if int in kinds and bool not in kinds:
                    raise InvalidInput(_("Enter a whole number."), *([index] if listed else []))
        return value

    @classmethod
    def parse(cls, data: object) -> Self:
        """Validate JSON-like data, or raise `InvalidInput` naming each bad field."""
        try:
            return cls.model_validate(data)
        except ValidationError as failure:
            problems = [each for error in failure.errors() for each in _problems(dict(error))]
            raise all_of(problems) from None

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Options(Values):
    """How a game is played. Every field needs a default."""


class Hand(Values):
    """What a scorer writes down for one hand."""


def _kinds_in(annotation: object) -> list[object]:
    return [annotation, *(kind for part in get_args(annotation) for kind in _kinds_in(part))]


def _problems(error: dict[str, Any]) -> Iterable[Problem]:
    context = error.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, InvalidInput):
        return cause.inside(*error["loc"]).problems
    message = str(cause) if cause else _wording(error["type"]) % context or error["msg"]
    return [Problem(error["loc"], message)]


def _wording(kind: str) -> str:
    """Pydantic's own messages are for programmers, and only in English."""
    whole_number = _("Enter a whole number.")
    yes_or_no = _("Enter true or false.")
    a_list = _("Give a list.")
    return {
        "missing": _("This is required."),
        "extra_forbidden": _("There is no such field."),
        "int_type": whole_number,
        "int_parsing": whole_number,
        "int_from_float": whole_number,
        "bool_type": yes_or_no,
        "bool_parsing": yes_or_no,
        "list_type": a_list,
        "tuple_type": a_list,
        "string_type": _("Enter text."),
        "model_type": _("Give an object with named fields."),
        "literal_error": _("Choose %(expected)s."),
        "greater_than": _("Enter more than %(gt)s."),
        "greater_than_equal": _("Enter %(ge)s or more."),
        "less_than_equal": _("Enter %(le)s or less."),
        "too_short": _("Give at least %(min_length)s."),
        "too_long": _("Give at most %(max_length)s."),
        "string_too_long": _("Use at most %(max_length)s characters."),
    }.get(kind, "")


def exact(value: object) -> Fraction:
    """A number as it was written: 0.1 is one tenth, not the nearest float."""
    text = str(value)
    try:
        # Through float first, so that an exponent like 1e999999999 is never worked out.
        if isinstance(value, Fraction):
            number = value
        elif len(text) > 40 or not abs(float(text)) <= LARGEST_FIGURE:
            raise ValueError(text)
        else:
            number = Fraction(repr(float(text)))
    except ValueError:
        raise InvalidInput(_("Enter a number of at most nine digits.")) from None
    if 10**DECIMAL_PLACES % number.denominator:
        raise InvalidInput(_("Use at most %(places)s decimals.") % {"places": DECIMAL_PLACES})
    return number


def json_number(number: int | Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


Exact = Annotated[
    Fraction,
    PlainValidator(exact),
    PlainSerializer(json_number),
    WithJsonSchema({"type": "number", "minimum": -LARGEST_FIGURE, "maximum": LARGEST_FIGURE}),
]
"""A field for a number that may have decimals, held without rounding."""
