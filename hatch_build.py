"""Build hook: adds the templates, and compiles translations so that nobody needs gettext."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for package in ("league", "gameplugins"):
            for source in Path(self.root, package).rglob("*.po"):
                compile_catalogue(source)
        # An editable install reads the templates where they are.
        if version != "editable":
            build_data["force_include"]["templates"] = "league/templates"


def compile_catalogue(source: Path) -> None:
    with source.open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    with source.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
