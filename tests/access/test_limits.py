"""Each value in each working request is spoilt in turn. None may make the server fail.

Each value is spoilt in one way, or with `THOROUGH=1` in all.
"""

import json
import os
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import pytest
from django.conf import settings

from gameplugins.contract.values import LARGEST_FIGURE
from league.api import requests
from league.api.requests import Pagination
from league.engine.seasons.recurrence import MOST_DATES
from league.engine.settings import MAX_ENTRIES
from league.engine.standings_settings import MAX_SIDES
from league.engine.submissions import MAX_HANDS
from league.files.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from league.live.streams import MAX_STREAMS_PER_ADDRESS
from league.models import NAME_LENGTH
from league.services.online.friendlies import MOST_OPEN_FRIENDLIES
from league.services.results.recording import REASON_LENGTH
from league.services.results.table_codes import GUESSES_PER_CALLER, GUESSES_PER_SIDE
from league.services.stages import MAX_STAGES
from league.services.typed_names import MOST_GUESTS
from league.web.clubs.forms import NAMES_AT_MOST
from tests.access.table import LINES

pytestmark = pytest.mark.django_db

LONG = "x" * 5000
NUMBERS = [2**62, 10**30, 2**31, 2**15, -(2**62), "x"]
WAYS = None if os.environ.get("THOROUGH") else 1
TEXTS = [LONG, "a\x00b"]
TIMES = ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"]
DATES = ["9999-12-31", "0001-01-01"]


def worse_than(value):
    text = str(value)
    if isinstance(value, bool):
        return []
    if re.fullmatch(r"-?\d+", text):
        return NUMBERS[:WAYS]
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return (TIMES if "T" in text else DATES)[:WAYS]
    return TEXTS[:WAYS]


def spoilt_json(value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: each} for each in spoilt_json(inner))
    elif isinstance(value, list):
        yield value[:1] * 5000
        yield from ([each, *value[1:]] for each in spoilt_json(value[0]))
    else:
        yield from worse_than(value)


def spoilt_form(text):
    fields = parse_qsl(text)
    for at, (name, value) in enumerate(fields):
        for worse in () if name.endswith("_FORMS") else worse_than(value):
            yield urlencode([*fields[:at], (name, worse), *fields[at + 1 :]])


def spoilt_path(path):
    for found in re.finditer(r"(?<=/)\d+(?=[/.])", path):
        yield f"{path[: found.start()]}{10**30}{path[found.end() :]}"


def spoilt(line, blanks):
    path, _mark, query = blanks.fill(line.path).partition("?")
    body = blanks.fill(line.body)
    yield from ((f"{each}?{query}", body) for each in spoilt_path(path))
    yield from ((f"{path}?{each}", body) for each in spoilt_form(query))
    if body and line.is_api:
        yield from ((f"{path}?{query}", json.dumps(e)) for e in spoilt_json(json.loads(body)))
    else:
        yield from ((f"{path}?{query}", each) for each in spoilt_form(body))


@pytest.mark.slow
def test_no_value_is_too_large_or_too_long_to_be_refused(site):
    found = []
    for line in (each for each in LINES if each.allowed):
        for path, body in spoilt(line, site.blanks):
            answer = site.send(line.allowed[-1], line.method, path, body)
            # A preview keeps its upload whole, and writes nothing else.
            is_kept = LONG in answer.stored and answer.changed != {"league_job"}
            if answer.status >= 500 or is_kept:
                found.append(
                    f"{line.method} {path[:99]} {body.replace(LONG, 'LONG')[:150]} ({answer})"
                )

    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/admin/league/player/", "action=retire&_selected_action=x", 404),
        ("GET", "/admin/league/player/?name=a%00b", "", 400),
        ("GET", "/t/a%00b/", "", 400),
        ("POST", "/account/", "name=a%00b", 400),
        ("POST", "/account/", "a=1&" * 10_001, 400),
        ("PATCH", "/api/v1/me/", json.dumps({"name": "x" * 121}), 400),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_no_column_can_hold_is_refused(site, method, path, body, status):
    answer = site.send("owner", method, path, body)

    assert (answer.status, answer.changed) == (status, set())


@pytest.mark.parametrize(
    ("row", "value"),
    [
        ("Any request's body", settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20),
        ("Fields in a form", settings.DATA_UPLOAD_MAX_NUMBER_FIELDS),
        ("JSON body", requests.MAX_BYTES // 2**20),
        ("JSON nesting", requests.MAX_DEPTH),
        ("JSON list or object", requests.MAX_LIST_LENGTH),
        ("Page of a list", Pagination.max_page_size),
        ("Imported file", MAX_BYTES // 2**20),
        ("Imported file", MAX_ROWS),
        ("Imported file", MAX_COLUMNS),
        ("Name", NAME_LENGTH),
        ("Reason or place", REASON_LENGTH),
        ("Entries", MAX_ENTRIES),
        ("Stages", MAX_STAGES),
        ("Sides", MAX_SIDES),
        ("Hands", MAX_HANDS),
        ("Score", LARGEST_FIGURE),
        ("Names typed", NAMES_AT_MOST),
        ("Names typed", MOST_GUESTS),
        ("Sessions planned", MOST_DATES),
        ("Open friendlies", MOST_OPEN_FRIENDLIES),
        ("Requests", settings.REQUESTS_A_MINUTE),
        ("Event streams", MAX_STREAMS_PER_ADDRESS),
        ("Wrong table codes", GUESSES_PER_CALLER),
        ("Wrong table codes", GUESSES_PER_SIDE),
    ],
)
def test_the_docs_give_the_limit_that_the_code_has(row, value):
    page = (Path(__file__).parents[2] / "docs/reference/limits.md").read_text(encoding="utf-8")
    (line,) = [each for each in page.splitlines() if each.startswith(f"| {row} ")]

    assert f"{value:,}" in re.findall(r"\d+(?:,\d{3})*", line)


def test_the_admin_survives_an_id_that_no_column_can_hold(site):
    chosen = f"action=retire&_selected_action={10**30}"

    assert site.send("owner", "POST", "/admin/league/player/", chosen).status < 500
    assert site.send("owner", "GET", f"/admin/league/player/?id__in={10**30}").status < 500
