"""The source of the version that is running."""

import ast
from functools import cache
from pathlib import Path

import league

ROOT = Path(league.__file__).parent.parent


@cache
def syntax_nodes(package):
    files = sorted((ROOT / package).rglob("*.py"))
    return [node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def can_be_run(module):
    """With `python -m`, from a checkout."""
    path = ROOT.joinpath(*module.split("."))
    file = path.with_suffix(".py")
    is_script = file.exists() and '"__main__"' in file.read_text("utf-8")
    return is_script or (path / "__main__.py").exists()
