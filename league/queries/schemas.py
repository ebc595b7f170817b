"""The fields of typed values, as forms and sentences read them."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from gameplugins.contract.values import Values

# pydantic works it out anew at each call, and a page asks many times.
_schema_of: Callable[[type[Values]], Json] = cache(lambda model: model.model_json_schema())


def field_schemas(model: type[Values]) -> dict[str, Json]:
    """Each field's JSON Schema, with references followed and "or null" folded into `nullable`."""
    whole = _schema_of(model)

    def flat(schema: Json) -> Json:
        if "$ref" in schema:
            schema = whole["$defs"][schema["$ref"].rpartition("/")[2]] | schema
        if "anyOf" in schema:
            kinds = [kind for kind in schema["anyOf"] if kind.get("type") != "null"]
            schema = flat(kinds[0]) | schema | {"nullable": len(kinds) < len(schema["anyOf"])}
        if items := schema.get("items") or next(iter(schema.get("prefixItems", ())), None):
            schema = schema | {"items": flat(items)}
        return schema

    return {name: flat(schema) for name, schema in whole["properties"].items()}


def choices_of(schema: Json) -> list[tuple[Any, str]]:
    labels = {str(value): label for value, label in schema.get("x-labels", {}).items()}
    values = schema.get("enum") or schema["items"]["enum"]
    return [(value, _(labels.get(str(value), str(value)))) for value in values]
