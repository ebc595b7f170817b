"""The public Python names, by the path that they are imported from, and their signatures."""

import dataclasses
import inspect
from enum import Enum
from importlib import import_module

from tests.released.surface.facts import Facts

ALL = "__all__"
PUBLIC = {
    "gameplugins.contract": ALL,
    "gameplugins.hookspecs": "ENTRY_POINT_GROUP clubnight_games hookimpl",
    "gameplugins.playout": "EndlessMatch MOVE_LIMIT Playout SeatMove bot_move bot_rng move_rng "
    "play_match replay setup_rng",
    "gameplugins.registry": "BrokenPlugin DISABLED_VARIABLE Failure Registry UnknownGame "
    "load_registry registry",
    "gameplugins.simulate": "BotResult Simulation margin match_secret simulate",
    "gameplugins.testing": ALL,
    "league.files": "Choices ColumnRole ExportTable FileTooLarge Role Table UnreadableFile "
    "read_entries read_players read_results write_table",
    "league.queries.exports": "players_table results_table standings_table",
    "league.services.imports": "import_entries import_players import_results import_season_results",
    "league.engine.planner": "Suggestion suggest",
    "league.engine.standings": ALL,
    # What the last two take as arguments.
    "league.engine.formats.base": "TableRules",
    "league.engine.records": "ByeResult Record Result SideResult",
    "league.engine.settings": "StandingsSettings",
}
# Callers only read these modules' classes, which may therefore gain a field without a default.
ONLY_RESULTS = ("gameplugins.simulate", "league.engine.planner", "league.engine.standings")
# As the first snapshot has them: these modules' subjects, and no module before what is in them.
SHORT_NAMES = {
    "gameplugins.contract": "contract",
    "gameplugins.hookspecs": "hooks",
    "gameplugins.testing": "gameplugins.testing",
}
GATHERING = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def python_names():
    subjects = {}
    for path, listed in PUBLIC.items():
        try:
            module = import_module(path)
        except ModuleNotFoundError:
            continue
        names = module.__all__ if listed == ALL else listed.split()
        public = {name: getattr(module, name) for name in names if hasattr(module, name)}
        subjects[SHORT_NAMES.get(path, path)] = Facts(public)
        for name, thing in public.items():
            title = name if path in SHORT_NAMES else f"{path}.{name}"
            if inspect.isfunction(inspect.unwrap(thing)):
                subjects[f"{title}()"] = _call(thing)
            elif inspect.isclass(thing) and _is_ours(thing):
                subjects |= _class(title, thing, is_made_by_callers=path not in ONLY_RESULTS)
    return subjects


def _is_ours(thing):
    return thing.__module__.startswith(("gameplugins.", "league."))


def _class(title, kind, *, is_made_by_callers):
    lineage = [each for each in reversed(kind.__mro__) if _is_ours(each)]
    everything = {name: value for each in lineage for name, value in vars(each).items()}
    members = {k: v for k, v in everything.items() if not k.startswith(("_", "model_"))}
    annotated = [name for each in lineage for name in inspect.get_annotations(each)]
    offers = [*members, *(name for name in annotated if not name.startswith("_"))]
    offers += [f"base {x.__name__}" for x in kind.__mro__[:-1] if x.__module__ == "builtins"]
    defaults = {name: _shown(value) for name, value in members.items() if _is_plain(value)}
    if issubclass(kind, Enum):
        offers += [f"{name} = {each.value!r}" for name, each in kind.__members__.items()]
    subjects = {title: Facts(offers, getattr(kind, "__abstractmethods__", ()), defaults=defaults)}
    for name, member in members.items():
        if inspect.isfunction(function := getattr(member, "__func__", member)):
            subjects[f"{title}.{name}()"] = _call(function)
    has_constructor = dataclasses.is_dataclass(kind) or {"__init__", "_fields"} & set(everything)
    if is_made_by_callers and has_constructor and not getattr(kind, "_is_protocol", False):
        subjects[f"{title}()"] = _call(kind)
    return subjects


def _call(function):
    parameters = inspect.signature(function).parameters.values()
    return Facts(
        offers=[
            each.name if each.kind is each.KEYWORD_ONLY else f"{each.name} at {position}"
            for position, each in enumerate(parameters)
        ],
        requires=[x.name for x in parameters if x.default is x.empty and x.kind not in GATHERING],
        defaults={x.name: _shown(x.default) for x in parameters if _is_plain(x.default)},
    )


def _is_plain(value):
    return value is None or isinstance(value, int | float | str | tuple | range)


def _shown(value):
    """An enum's member goes by its value, because its class may be renamed behind an alias."""
    return repr(value.value if isinstance(value, Enum) else value)
