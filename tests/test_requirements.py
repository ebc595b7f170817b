import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[1]


def test_the_lowest_versions_that_are_tested_are_the_bounds_themselves():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lock = (ROOT / "requirements/lowest.txt").read_text("utf-8")
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", lock, re.MULTILINE))

    for needed in map(Requirement, project["dependencies"]):
        (bound,) = (each.version for each in needed.specifier if each.operator == ">=")
        assert Version(pinned[needed.name]) == Version(bound), f"{needed}: run make requirements"
