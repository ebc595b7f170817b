"""`clubnight games` and `clubnight simulate`. No test here may use the database."""

import json
import re
from io import StringIO
from types import ModuleType

import pytest
from django.core.management import CommandError, call_command

from examples.cucumber import clubnight_cucumber
from gameplugins.registry import load_registry
from league.management.commands import games, simulate

MATCHES = "simulate cucumber --bots careful,random --matches 20 --seed 1"


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def _with_the_example_and_a_broken_plugin(monkeypatch):
    installed = load_registry([clubnight_cucumber, ModuleType("hollow")])
    for command in (games, simulate):
        monkeypatch.setattr(command, "registry", lambda: installed)


def run(line):
    out = StringIO()
    call_command(*line.split(), stdout=out)
    return out.getvalue()


def test_games_lists_each_game_with_its_bots_options_and_credits():
    assert (
        "cucumber: Cucumber\n"
        "  Version 1. Players: 2 to 6.\n"
        "  Bots: random, careful\n"
        "  Options: target, hand_size\n"
        "  A simplified form of a traditional card game.\n"
    ) in run("games")


def test_games_says_which_plugin_failed_and_why():
    assert "The plugin hollow failed to load: It needs a @hookimpl" in run("games")


def test_simulate_prints_json_in_the_order_given():
    result = json.loads(run(f"{MATCHES} --json"))

    assert list(result) == ["matches", "bots"]
    assert [list(bot) for bot in result["bots"]] == [["name", "wins", "mean_move_ms"]] * 2
    assert [bot["name"] for bot in result["bots"]] == ["careful", "random"]
    assert sum(bot["wins"] for bot in result["bots"]) == result["matches"] == 20


def test_simulate_prints_a_table_with_margins():
    heading, first, second, _footer = run(MATCHES).splitlines()

    assert re.fullmatch(r"careful +[\d.]+ +[\d.]+% +±[\d.]+% +[\d.]+ ms +[\d.]+ ms", first)
    assert len(heading) == len(first) == len(second)


def test_options_reach_the_game():
    def wins(bots):
        line = f"simulate cucumber --bots {bots} --option hand_size=1 --option target=5 --json"
        return [bot["wins"] for bot in json.loads(run(line))["bots"]]

    # With one card each there is nothing to choose.
    assert wins("careful,random") == wins("random,careful")


@pytest.mark.parametrize(("stream", "shown"), [(Terminal, True), (StringIO, False)])
def test_progress_goes_to_stderr_only_for_a_terminal(monkeypatch, stream, shown):
    stderr = stream()
    monkeypatch.setattr("sys.stderr", stderr)

    assert json.loads(run(f"{MATCHES} --json"))["matches"] == 20
    assert ("0/20" in stderr.getvalue()) is shown


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("simulate chess --bots a,b", "chess.* is not installed"),
        ("simulate points --bots a,b", "points has no bots"),
        ("simulate cucumber --bots random,", 'no bot called ""'),
        (f"{MATCHES} --matches -1", "at least one match"),
        (f"{MATCHES} --option target", "KEY=VALUE"),
        (f"{MATCHES} --option goal=1", 'no option called "goal". Choose from: target, hand_size'),
        (f"{MATCHES} --option target=0", "target: Enter 1 or more"),
        (f"{MATCHES} --option target=many", "target: Enter a whole number"),
    ],
)
def test_a_mistake_gets_a_plain_error(line, complaint):
    with pytest.raises(CommandError, match=complaint):
        run(line)
