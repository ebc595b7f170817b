"""Everything that a program may rely on, as facts that can be compared between versions.

Each subject `offers` things, none of which may go, and `requires` things, to which none may be
added.
"""

import dataclasses
import inspect
import re
from enum import Enum
from pathlib import Path

from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from drf_spectacular.generators import SchemaGenerator

import gameplugins.contract
import gameplugins.hookspecs
import league
from gameplugins.testing import check_game
from league.engine.formats import FORMATS
from league.engine.online_settings import OnlineSettings
from league.engine.seasons.settings import SeasonSettings
from league.queries.games import installed_games


def surface():
    subjects = {**_routes(), **_documents(), **_commands(), **_contract(), **_environment()}
    return {
        name: {"offers": sorted(set(offers)), "requires": sorted(set(requires))}
        for name, (offers, requires) in sorted(subjects.items())
    }


def breaks(released, today):
    for name, was in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        now = today[name]
        yield from (f"{name} lost {fact}" for fact in was["offers"] if fact not in now["offers"])
        for needed in now["requires"]:
            # A field inside an object that is itself new can't trouble an older caller.
            holder = needed.rpartition(".")[0]
            is_known = not holder or any(fact.startswith(f"{holder} ") for fact in was["offers"])
            if needed not in was["requires"] and is_known:
                yield f"{name} now requires {needed}"


def _fields(schema, path, definitions):
    """Yields (path, fact) for a JSON Schema, where the fact is a type, a value or "required"."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    for variant in [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())]:
        yield from _fields(variant, path, definitions)
    if "type" in schema:
        yield path, schema["type"]
    yield from ((path, f"= {value}") for value in schema.get("enum", ()))
    if isinstance(schema.get("items"), dict):
        yield from _fields(schema["items"], f"{path}[]", definitions)
    for name, inner in schema.get("properties", {}).items():
        yield from _fields(inner, f"{path}.{name}", definitions)
        if name in schema.get("required", ()):
            yield f"{path}.{name}", "required"


def _as_input(fields):
    fields = list(fields)
    offers = [f"{path} {fact}" for path, fact in fields if fact != "required"]
    return offers, [path for path, fact in fields if fact == "required"]


def _routes():
    schema = SchemaGenerator().get_schema(public=True)
    definitions = schema["components"]["schemas"]

    def contents(holder, name):
        for media in holder.get("content", {}).values():
            yield from _fields(media["schema"], name, definitions)

    subjects = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            offers, requires = _as_input(contents(operation.get("requestBody", {}), "body"))
            for each in operation.get("parameters", ()):
                offers.append(f"{each['in']} {each['name']}")
                requires += [each["name"]] if each.get("required") else []
            for status, reply in operation["responses"].items():
                fields = () if status == "4XX" else contents(reply, status)
                offers += [status, *(f"{at} {fact}" for at, fact in fields if fact != "required")]
            subjects[f"{method.upper()} {path}"] = offers, requires
    problem = _fields(definitions["Problem"], "problem", definitions)
    return {**subjects, "problem documents": (map(" ".join, problem), [])}


def _documents():
    models = {"online settings": OnlineSettings, "season settings": SeasonSettings}
    models |= {f"format {key}": each.settings_type for key, each in FORMATS.items()}
    subjects = {}
    for game in installed_games():
        models |= {f"game {game.key}": game.options_type, f"hand of {game.key}": game.hand_type}
        subjects[f"bots of {game.key}"] = game.play.bots if game.play else [], []
    for name, model in models.items():
        schema = model.model_json_schema()
        subjects[name] = _as_input(_fields(schema, "json", schema.get("$defs", {})))
    return subjects


def _commands():
    common = {tuple(each.option_strings) for each in BaseCommand().create_parser("", "")._actions}

    def walk(name, parser):
        offers, requires = [], []
        for action in parser._actions:
            if tuple(action.option_strings) in common:
                continue
            names = action.option_strings or [action.dest]
            offers += [*names, *(f"{names[0]} {choice}" for choice in action.choices or ())]
            requires += names[:1] if action.required else []
            for word, inner in action.choices.items() if isinstance(action.choices, dict) else ():
                yield from walk(f"{name} {word}", inner)
        yield name, (offers, requires)

    own = [name for name, app in get_commands().items() if app == "league"]
    parsers = {name: load_command_class("league", name).create_parser("", name) for name in own}
    return dict(each for name in own for each in walk(f"clubnight {name}", parsers[name]))


def _contract():
    public = {name: getattr(gameplugins.contract, name) for name in gameplugins.contract.__all__}
    subjects = {
        "contract": (list(public), []),
        "hooks": (
            [
                name
                for name in vars(gameplugins.hookspecs)
                if name.startswith(("clubnight_", "hookimpl"))
            ],
            [],
        ),
        "check_game()": _call(check_game),
    }
    for name, thing in public.items():
        if inspect.isfunction(thing):
            subjects[f"{name}()"] = _call(thing)
        elif inspect.isclass(thing) and thing.__module__.startswith("gameplugins"):
            members = {k: v for k, v in vars(thing).items() if not k.startswith(("_", "model_"))}
            names = thing.__members__ if issubclass(thing, Enum) else members
            abstract = getattr(thing, "__abstractmethods__", ())
            subjects[name] = [*names, *inspect.get_annotations(thing)], abstract
            methods = {k: v for k, v in members.items() if inspect.isfunction(v)}
            subjects |= {f"{name}.{key}()": _call(each) for key, each in methods.items()}
            if dataclasses.is_dataclass(thing):
                subjects[f"{name}()"] = _call(thing)
    return subjects


def _call(function):
    parameters = inspect.signature(function).parameters.values()
    offers = [
        each.name if each.kind is each.KEYWORD_ONLY else f"{each.name} at {position}"
        for position, each in enumerate(parameters)
    ]
    gathering = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return offers, [p.name for p in parameters if p.default is p.empty and p.kind not in gathering]


def _environment():
    packages = [Path(each.__file__).parent for each in (league, gameplugins)]
    source = "".join(path.read_text("utf-8") for top in packages for path in top.rglob("*.py"))
    return {"environment": (re.findall(r'"(CLUBNIGHT_\w+|[A-Z]+_URL)"', source), [])}
