"""What an operator runs and sets, and the tasks that may wait in a queue during an upgrade."""

import inspect
import re
from argparse import ArgumentTypeError
from importlib import import_module
from importlib.metadata import distribution

from celery import current_app
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

from tests.released.surface.facts import Facts
from tests.released.surface.source import ROOT, can_be_run, syntax_nodes

# A flag's bounds are hidden in its `type`, so they are found by trying these.
NUMBERS = ("-1", "0", "1", "2", "100", "65535", "1000000")


def commands():
    own = [name for name, app in get_commands().items() if app == "league"]
    parsers = {name: load_command_class("league", name).create_parser("", name) for name in own}
    return dict(each for name in own for each in _command(f"clubnight {name}", parsers[name]))


def _command(name, parser):
    common = {tuple(each.option_strings) for each in BaseCommand().create_parser("", "")._actions}
    offers, requires, defaults, limits = [], [], {}, {}
    for action in parser._actions:
        if tuple(action.option_strings) in common:
            continue
        names = action.option_strings or [action.dest]
        offers += [*names, *(f"{names[0]} {choice}" for choice in action.choices or ())]
        offers += [f"{names[0]} takes {number}" for number in NUMBERS if _takes(action, number)]
        offers += [f"{names[0]} alone"] if action.nargs in (0, "?", "*") else []
        requires += names[:1] if action.required else []
        defaults[names[0]] = None if action.default is None else str(action.default)
        limits[names[0]] = {"choices": "listed"} if action.choices else {}
        for word, inner in action.choices.items() if isinstance(action.choices, dict) else ():
            yield from _command(f"{name} {word}", inner)
    yield name, Facts(offers, requires, defaults=defaults, limits=limits)


def _takes(action, number):
    if action.type is None or action.choices:
        return False
    try:
        return isinstance(action.type(number), int | float)
    except (ArgumentTypeError, ValueError):
        return False


def environment():
    nodes = [*syntax_nodes("league"), *syntax_nodes("gameplugins")]
    texts = [node.value for node in nodes if isinstance(getattr(node, "value", None), str)]
    return {
        "environment": Facts([x for x in texts if re.fullmatch(r"CLUBNIGHT_\w+|[A-Z]+_URL", x)])
    }


def runnable():
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE)
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    modules = re.findall(r"python -m ((?:league|scripts|benchmarks)(?:\.[a-z_]+)*)", manual)
    points = distribution("clubnight").entry_points
    return {
        "python -m": Facts(filter(can_be_run, modules)),
        "make": Facts(targets),
        "entry points": Facts([f"{each.group} {each.name}" for each in points]),
    }


def tasks():
    """A queued message names its task, and gives the arguments by position."""
    import_module(settings.ROOT_URLCONF)  # which loads the Celery application
    current_app.loader.import_default_modules()
    subjects = {"queues": Facts(current_app.conf.task_queues)}
    for name, task in current_app.tasks.items():
        if not name.startswith("celery."):
            taken = list(enumerate(inspect.signature(task.run).parameters.values(), start=1))
            subjects[f"task {name}"] = Facts(
                offers=[f"argument {at}" for at, x in taken if x.kind is not x.KEYWORD_ONLY],
                requires=[f"argument {at}" for at, x in taken if x.default is x.empty],
            )
    return subjects
