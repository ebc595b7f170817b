"""The plugin author's guide keeps up with the contract and with its example."""

import dataclasses
import re
import runpy
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from gameplugins import contract, hookspecs
from gameplugins.registry import load_registry

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "cucumber"
GUIDE = (ROOT / "docs/developers/plugins.md").read_text(encoding="utf-8")
PROSE = re.sub(r"(?s)```.*?```", "", GUIDE)
NAMED = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", PROSE))))


def members(thing):
    if dataclasses.is_dataclass(thing):
        return {field.name for field in dataclasses.fields(thing)}
    if thing in (contract.Game, contract.Play, contract.Rng, contract.Bot):
        return {*vars(thing), *vars(thing).get("__annotations__", ())}
    return set()


@pytest.mark.parametrize("name", contract.__all__)
def test_every_public_name_of_the_contract_is_in_the_guide(name):
    public = {each for each in members(getattr(contract, name)) if not each.startswith("_")}

    assert {name, *public} - NAMED == set()


def test_every_hook_is_in_the_guide():
    hooks = {name for name, value in vars(hookspecs).items() if hasattr(value, "clubnight_spec")}

    assert hooks
    assert hooks <= NAMED


def test_the_code_in_the_guide_is_the_examples_own():
    source = " ".join(path.read_text(encoding="utf-8") for path in EXAMPLE.rglob("*.py"))

    for block in re.findall(r"(?s)```python\n(.*?)```", GUIDE):
        assert " ".join(block.split()) in " ".join(source.split())


def test_the_examples_entry_point_gives_a_game_that_passes_its_own_test(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    plugin = import_module(project["entry-points"][hookspecs.ENTRY_POINT_GROUP]["cucumber"])

    assert load_registry([plugin]).get("cucumber").play is not None
    runpy.run_path(EXAMPLE / "tests" / "test_cucumber.py")["test_cucumber_keeps_the_contract"]()
