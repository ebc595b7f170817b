"""Writes docs/reference/routes.md from the OpenAPI schema: `make routes`.

The schema doesn't say who may call a route, so that comes from the table that the tests enforce.
"""

import inspect
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import django

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference" / "routes.md"
PREFIX = "/api/v1/"
PAGING = {"page", "page_size"}
CALLERS = {
    "anyone": "Anyone",
    "stranger+": "Any account",
    "member": "The person",
    "member,organiser+": "The person, or an organiser",
    "member,owner": "The person, or an owner",
    "member+": "Member",
    "scorer+": "Scorer",
    "organiser+": "Organiser",
    "owner": "Owner",
    "rival,owner": "Owner of any club",
}
# The tests try these on a friendly, which only members can see. A public match's are for anyone.
REPLAYS = ("/api/v1/matches/{id}/replay/", "/api/v1/matches/{id}/replay/{seq}/")
OTHER_REPLIES = {
    "application/json": "JSON",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": "xlsx",
    "application/zip": "A zip file",
    "text/csv": "CSV",
    "text/event-stream": "An event stream",
}
INTRODUCTION = """\
# API routes

<!-- Written by `make routes` from the OpenAPI schema. Don't edit it by hand. -->

Every route is under `/api/v1/`. [The API](api.md) explains the conventions, the errors and \
the fields that need more than a name. Open `/api/v1/` in a browser for the type of every field.

**Who** is the lowest [role](roles.md) that can call the route; some cases \
[need a higher one](api.md#who-may-call-a-route). "The person" is whoever the account, player or \
seat belongs to. Under **Takes**, required fields are bold and query parameters start with `?`. \
**Gives** names one of the [replies](#replies) at the end of this page.
"""

Json = dict[str, Any]


def page() -> str:
    from drf_spectacular.generators import SchemaGenerator

    generator = SchemaGenerator()
    schema = generator.get_schema(request=None, public=True)
    tables = RouteTables(schema["components"]["schemas"], _base_docstrings(generator.endpoints))
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            tables.add(method.upper(), path, operation)
    return "\n".join([INTRODUCTION, *tables.sections()])


class RouteTables:
    def __init__(self, components: Json, base_docstrings: set[str]) -> None:
        self.components = components
        self.base_docstrings = base_docstrings
        self.rows: dict[str, list[list[str]]] = defaultdict(list)
        self.replies: dict[str, str] = {}

    def add(self, method: str, path: str, operation: Json) -> None:
        route = path.removeprefix(PREFIX)
        description = " ".join(operation.get("description", "").split())
        self.rows[route.split("/")[0]].append(
            [
                f"`{method} {route}`",
                _caller(method, path),
                self._takes(operation),
                self._gives(operation),
                "" if description in self.base_docstrings else description,
            ]
        )

    def sections(self) -> list[str]:
        headings = ["Route", "Who", "Takes", "Gives", "Notes"]
        routes = [_section(f"`{start}/`", headings, rows) for start, rows in self.rows.items()]
        replies = [list(each) for each in sorted(self.replies.items())]
        return [*routes, _section("Replies", ["Reply", "Fields"], replies)]

    def _takes(self, operation: Json) -> str:
        names = []
        for content in operation.get("requestBody", {}).get("content", {}).values():
            body = self._object(content["schema"])
            required = body.get("required", ())
            fields = body.get("properties", ())
            names += [f"**`{name}`**" if name in required else f"`{name}`" for name in fields]
        for each in operation.get("parameters", ()):
            if each["in"] == "query" and each["name"] not in PAGING:
                names.append(f"`?{each['name']}`")
        return ", ".join(dict.fromkeys(names))

    def _object(self, schema: Json) -> Json:
        """Where a route takes one object or a list of them, this is the one."""
        if "$ref" in schema:
            return self._object(self.components[_name(schema)])
        if "oneOf" in schema:
            return self._object(schema["oneOf"][0])
        return self._object(schema["items"]) if "items" in schema else schema

    def _gives(self, operation: Json) -> str:
        replies = []
        for status, response in operation["responses"].items():
            if not status.startswith("2"):
                continue
            if "content" not in response:
                replies.append(f"Status {status}")
            for media_type, content in response.get("content", {}).items():
                replies.append(self._reply(content["schema"]) or OTHER_REPLIES[media_type])
        return " or ".join(dict.fromkeys(replies))

    def _reply(self, schema: Json) -> str:
        if "items" in schema:
            return f"List of {self._reply(schema['items'])}"
        if "oneOf" in schema:
            return " or ".join(self._reply(each) for each in schema["oneOf"])
        if "$ref" not in schema:
            return ""
        name = _name(schema)
        component = self.components[name]
        if "properties" not in component:
            return self._reply(component)
        if name.startswith("Paginated"):
            return f"Page of {self._reply(component['properties']['results']['items'])}"
        self.replies[name] = ", ".join(f"`{field}`" for field in component["properties"])
        return name


def _name(reference: Json) -> str:
    return reference["$ref"].rpartition("/")[2]


def _base_docstrings(endpoints: list[tuple]) -> set[str]:
    """A view without a docstring has its base's in the schema, which says nothing of the route."""
    views = {callback.cls for *_route, callback in endpoints}
    bases = {base for view in views for base in inspect.getmro(view)} - views
    return {" ".join(base.__doc__.split()) for base in bases if base.__doc__}


def _caller(method: str, path: str) -> str:
    """A route's first line in the table is its ordinary case."""
    from tests.access.table import LINES

    if path in REPLAYS:
        return CALLERS["anyone"]
    pattern = re.sub(r"\{\w+\}", "[^/]+", path) + r"(\?.*)?"
    for line in LINES:
        if line.method == method and line.who != "nobody" and re.fullmatch(pattern, line.path):
            return CALLERS[line.who]
    raise LookupError(f"The tests' table of routes doesn't say who may {method} {path}.")


def _section(title: str, headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in [headings, *rows]]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join([f"## {title}", "", *lines, ""])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
