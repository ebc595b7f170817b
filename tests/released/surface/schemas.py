"""What JSON Schemas promise: the API's routes, and the options and settings that they carry."""

from drf_spectacular.generators import SchemaGenerator
from pydantic import BaseModel

from gameplugins.registry import registry
from tests.released.surface.facts import LOWER_BOUNDS, RULES, UPPER_BOUNDS, Facts


def routes():
    schema = SchemaGenerator().get_schema(public=True)
    definitions = schema["components"]["schemas"]
    subjects = {
        f"{method.upper()} {path}": _route(operation, definitions)
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }
    problem = list(_parts(definitions["Problem"], "problem", definitions))
    required = (f"{path} required" for path in _required(problem))
    return subjects | {
        "problem documents": Facts([*_kinds(problem), *required], [], _nulls(problem))
    }


def documents(club):
    schemas = {
        f"format {each['key']}": each["settings"]
        for each in club.call("GET", "formats/")["results"]
    }
    schemas["season settings"] = club.call("GET", "season-settings/")["schema"]
    schemas["online settings"] = _model_with("turn_seconds", "grace_seconds").model_json_schema()
    subjects = {}
    for key, game in registry().games.items():
        schemas[f"game {key}"] = game.options_type.model_json_schema()
        schemas[f"hand of {key}"] = game.hand_type.model_json_schema()
        subjects[f"bots of {key}"] = Facts(game.play.bots if game.play else [])
    for name, schema in schemas.items():
        subjects[name] = _input(list(_parts(schema, "json", schema.get("$defs", {}))))
    return subjects


def _model_with(*fields):
    """For a schema that no route gives. It is found by its fields, wherever it lives."""
    models = [BaseModel]
    for model in models:
        if model.__module__.startswith("league.") and set(fields) <= set(model.model_fields):
            return model
        models += model.__subclasses__()
    raise LookupError(f"No settings have the fields {fields}.")


def _route(operation, definitions):
    def contents(holder, name):
        for media in holder.get("content", {}).values():
            yield from _parts(media["schema"], name, definitions)

    sent = list(contents(operation.get("requestBody", {}), "body"))
    offers, requires, replied = [], [], []
    for each in operation.get("parameters", ()):
        offers.append(f"{each['in']} {each['name']}")
        requires += [each["name"]] if each.get("required") else []
        if each["in"] != "path":
            sent += _parts(each["schema"], f"?{each['name']}", definitions)
    for status, reply in operation["responses"].items():
        offers.append(status)
        replied += () if status == "4XX" else contents(reply, status)
    offers += [*_kinds(replied), *(f"{path} always" for path in _required(replied))]
    taken = _input(sent)
    return Facts(
        offers + taken.offers,
        requires + taken.requires,
        _nulls(replied),
        taken.defaults,
        taken.limits,
    )


def _input(parts):
    limits = {}
    for path, part in parts:
        found = {key: part[key] for key in (*LOWER_BOUNDS, *UPPER_BOUNDS, *RULES) if key in part}
        limits.setdefault(path, {}).update(
            found, **({"choices": "listed"} if "enum" in part else {})
        )
    return Facts(
        offers=[*_kinds(parts), *(f"{path} null" for path in _nulls(parts))],
        requires=_required(parts),
        defaults={path: part["default"] for path, part in parts if "default" in part},
        limits=limits,
    )


def _parts(schema, path, definitions):
    """Yields (path, schema) for the whole and for everything in it."""
    yield path, schema
    if "$ref" in schema:
        yield from _parts(definitions[schema["$ref"].rpartition("/")[2]], path, definitions)
    for variant in [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]:
        yield from _parts(variant, path, definitions)
    if isinstance(schema.get("items"), dict):
        yield from _parts(schema["items"], f"{path}[]", definitions)
    for index, item in enumerate(schema.get("prefixItems", ())):
        yield from _parts(item, f"{path}[{index}]", definitions)
    if isinstance(schema.get("additionalProperties"), dict):
        yield from _parts(schema["additionalProperties"], f"{path}{{}}", definitions)
    for name, inner in schema.get("properties", {}).items():
        yield from _parts(inner, f"{path}.{name}", definitions)


def _kinds(parts):
    for path, part in parts:
        if "type" in part:
            yield f"{path} {part['type']}"
        constant = [part["const"]] if "const" in part else []
        yield from (f"{path} = {value}" for value in [*part.get("enum", ()), *constant])


def _required(parts):
    return [f"{path}.{name}" for path, part in parts for name in part.get("required", ())]


def _nulls(parts):
    return [
        path
        for path, part in parts
        if part.get("nullable") or "null" in part.get("type", ()) or None in part.get("enum", ())
    ]
