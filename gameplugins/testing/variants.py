"""The options worth trying, read from the same JSON schema that the host makes forms from."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from gameplugins.contract import InvalidInput, Json, Options, Rng

MIXTURES = 3
ATTEMPTS = 20


def option_variants(model: type[Options], extra: Iterable[Options | Json]) -> list[Options]:
    """The defaults, each other value of each option, a few mixtures, and the caller's own."""
    schema = model.model_json_schema()
    values = {
        name: found
        for name, field in schema["properties"].items()
        if (found := [value for part in alternatives(field, schema) for value in _values(part)])
    }
    changes = [{name: value} for name in values for value in values[name]]
    rng = Rng(b"variants", "mixtures")
    variants = [model.parse({})]
    for change in changes:
        # Some values are allowed only beside another option.
        variants += _first_valid(model, [change, *(other | change for other in changes)])
    for _ in range(MIXTURES):
        variants += _first_valid(model, (_mixture(values, rng) for _ in range(ATTEMPTS)))
    variants += [each if isinstance(each, Options) else model.parse(each) for each in extra]
    return [each for index, each in enumerate(variants) if each not in variants[:index]]


def alternatives(field: Json, schema: Json) -> Iterator[Json]:
    """The plain schemas behind a field that may be a union or a reference."""
    if "$ref" in field:
        yield from alternatives(schema["$defs"][field["$ref"].rpartition("/")[2]], schema)
    elif "anyOf" in field:
        for part in field["anyOf"]:
            yield from alternatives(part, schema)
    else:
        yield field


def bounds(field: Json) -> tuple[float, float]:
    """The lowest and highest whole number allowed, or infinity."""
    # On a type with its own validator, pydantic leaves a bound under its Python name.
    low = [math.ceil(field[key]) for key in ("minimum", "ge") if key in field]
    low += [math.floor(field[key]) + 1 for key in ("exclusiveMinimum", "gt") if key in field]
    high = [math.floor(field[key]) for key in ("maximum", "le") if key in field]
    high += [math.ceil(field[key]) - 1 for key in ("exclusiveMaximum", "lt") if key in field]
    return max(low, default=-math.inf), min(high, default=math.inf)


def _values(field: Json) -> list[Any]:
    if "enum" in field:
        return list(field["enum"])
    match field.get("type"):
        case "boolean":
            return [False, True]
        case "null":
            return [None]
        case "integer" | "number":
            low, high = bounds(field)
            least = low if low >= 0 else 1
            return [min(least, high), min(least + 2, high)]
    return []


def _mixture(values: dict[str, list[Any]], rng: Rng) -> Json:
    return {name: rng.choice(choices) for name, choices in values.items() if rng.below(3)}


def _first_valid(model: type[Options], candidates: Iterable[Json]) -> list[Options]:
    for candidate in candidates:
        try:
            return [model.parse(candidate)]
        except InvalidInput:
            continue
    return []
