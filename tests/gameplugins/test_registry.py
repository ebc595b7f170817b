import importlib
import sys
from types import ModuleType

import pytest

from gameplugins.contract import Options
from gameplugins.hookspecs import hookimpl
from gameplugins.points.game import Points
from gameplugins.registry import UnknownGame, load_registry, registry


def game(key, **attributes):
    return type("Custom", (Points,), {"key": key, **attributes})()


def plugin(name, answer):
    def clubnight_games():
        if isinstance(answer, BaseException):
            raise answer
        return answer

    module = ModuleType(name)
    module.clubnight_games = hookimpl(clubnight_games)
    return module


def reasons(loaded):
    return {failure.plugin: failure.reason for failure in loaded.failures}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a real distribution, with an entry point, on the path."""

    def install(source):
        (tmp_path / "aardvark" / "locale").mkdir(parents=True)
        (tmp_path / "aardvark" / "__init__.py").write_text(source)
        info = tmp_path / "aardvark-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: aardvark\nVersion: 1\n")
        (info / "entry_points.txt").write_text("[clubnight]\naardvark = aardvark\n")
        monkeypatch.syspath_prepend(tmp_path)
        importlib.invalidate_caches()
        return tmp_path / "aardvark"

    yield install
    sys.modules.pop("aardvark", None)


SOURCE = """
from gameplugins.hookspecs import hookimpl
from gameplugins.points.game import Points

class Darts(Points):
    key = %r

@hookimpl
def clubnight_games():
    return [Darts()]
"""


def test_the_built_in_games_load_through_the_entry_point():
    assert {"domino", "points"} <= load_registry().games.keys()


def test_an_installed_package_adds_its_game_and_its_translations(install):
    package = install(SOURCE % "darts")

    loaded = load_registry()

    assert loaded.get("darts").key == "darts"
    assert loaded.locale_folders.count(package / "locale") == 1


def test_an_installed_package_cannot_take_over_a_built_in_key(install):
    package = install(SOURCE % "domino")

    loaded = load_registry()

    assert loaded.get("domino").name == "Domino"
    assert "already has the key “domino”" in reasons(loaded)["aardvark"]
    assert package / "locale" not in loaded.locale_folders


@pytest.mark.parametrize("source", ["import no_such_module", "def (", "raise SystemExit(1)"])
def test_a_plugin_that_fails_to_import_costs_only_itself(install, source):
    install(source)

    loaded = load_registry()

    assert "aardvark" in reasons(loaded)
    assert "domino" in loaded.games


class WithoutDefault(Options):
    legs: int


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (RuntimeError("no dice"), "RuntimeError: no dice"),
        (None, "returns a list of games"),
        (game("bare"), "returns a list of games"),
        ([game("fine"), "chess"], "not a Game object"),
        ([Points], "not a Game object"),
        ([game("Two Words")], "Custom.key must be"),
        ([game("x", version="1")], "Custom.version must be of type int"),
        ([game("x", hand_type=dict)], "Custom.hand_type must be a subclass of Hand"),
        ([game("x", play="yes")], "Custom.play must be"),
        ([game("x", options_type=WithoutDefault)], "legs: This is required."),
        ([game("fine"), game("fine")], "already has the key"),
    ],
)
def test_a_plugin_that_breaks_the_contract_costs_only_itself(answer, reason):
    loaded = load_registry([plugin("broken", answer), plugin("good", [game("darts")])])

    assert reason in reasons(loaded)["broken"]
    assert loaded.games.keys() == load_registry().games.keys() | {"darts"}


def test_a_module_without_the_hook_is_reported():
    assert "clubnight_games" in reasons(load_registry([ModuleType("empty")]))["empty"]


def test_one_game_of_a_plugin_can_be_switched_off():
    loaded = load_registry([plugin("pub", [game("darts"), game("pool")])], disabled={"pool"})

    assert "darts" in loaded.games
    assert "pool" not in loaded.games


def test_a_plugin_that_is_switched_off_is_never_imported(install):
    install("raise SystemExit(1)")

    assert "aardvark" not in reasons(load_registry(disabled={"aardvark"}))


def test_the_environment_switches_games_off(monkeypatch):
    assert registry() is registry()
    monkeypatch.setenv("CLUBNIGHT_DISABLED_GAMES", "chess, domino,")

    afresh = registry.__wrapped__()  # other tests hold on to the games of the cached one

    with pytest.raises(UnknownGame, match=r"“domino” is not installed, or is switched off.*points"):
        afresh.get("domino")
