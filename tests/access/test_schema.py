"""schemathesis finds no server error, and no reply that the schema doesn't describe.

Each route starts from the table's working request, so that generated values get past the 404s.
`FUZZ_EXAMPLES=100` makes it a long run.
"""

import json
import os
import re
from random import Random
from urllib.parse import parse_qsl

import pytest
import schemathesis
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.urls import resolve
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from league.queries.access import SYSTEM
from league.services.accounts import create_token
from tests.access.table import LINES
from tests.access.visitors import JSON
from tests.support.whole_club import rolled_back

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
NOT_IN_THE_SCHEMA = ("/api/v1/?", "/api/v1/schema/")
API = [e for e in LINES if e.is_api and e.allowed and e.path not in NOT_IN_THE_SCHEMA]


@pytest.fixture(scope="module")
def schema(site):
    # As Django's test client does, or the first request would end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.fixture(scope="module")
def tokens(site):
    return {role: create_token(user, by=SYSTEM)[1] for role, user in site.users.items()}


def working_case(schema, line, blanks):
    path, _mark, query = blanks.fill(line.path).partition("?")
    found = resolve(path)
    template = re.sub(r"<\w+:(\w+)>", r"{\1}", f"/{found.route}").replace("{pk}", "{id}")
    named = {"id" if name == "pk" else name: each for name, each in found.kwargs.items()}
    body = {"body": json.loads(blanks.fill(line.body)), "media_type": JSON} if line.body else {}
    operation = schema[template][line.method]
    return operation.Case(path_parameters=named, query=dict(parse_qsl(query)), **body)


def check(case, token):
    with rolled_back():
        response = case.call(
            headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        )
    if case.method != "GET":
        cache.clear()
    try:
        case.validate_response(response, checks=CHECKS)
    except FailureGroup as failures:
        sent = f"{case.method} {case.formatted_path} {case.query} {case.body!r}"[:400]
        raise AssertionError(f"{sent}: {[str(e)[:400] for e in failures.exceptions]}") from None
    return response


def test_every_working_request_gets_the_described_reply(site, schema, tokens):
    tried = set()
    for line in API:
        case = working_case(schema, line, site.blanks)
        assert check(case, tokens[line.allowed[-1]]).status_code < 300, str(line)
        tried.add(case.operation.label)

    assert tried == {each.ok().label for each in schema.get_all_operations()}


def mixed(working, generated, random):
    """Mostly the working values, and so real ids, with generated ones among them."""
    if isinstance(working, list) and isinstance(generated, list) and generated:
        return [mixed(each, random.choice(generated), random) for each in working]
    if isinstance(working, dict) and isinstance(generated, dict):
        chosen = [key for key in generated if random.random() < 0.4]
        return working | {key: mixed(working.get(key), generated[key], random) for key in chosen}
    return generated


def fuzz(working, token):
    modes = [GenerationMode.POSITIVE, GenerationMode.NEGATIVE]
    fixed = {"path_parameters": working.path_parameters}
    cases = st.one_of([working.operation.as_strategy(mode, **fixed) for mode in modes])

    @seed(8)
    @settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def run(case):
        random = Random(repr(case.body))
        if case.media_type == JSON and random.random() < 0.8:
            case.body = mixed(working.body, case.body, random)
        check(case, token)

    run()


def test_generated_requests_get_a_reply_that_the_schema_describes(site, schema, tokens):
    found = []
    for line in API:
        if line.body or "?" in line.path:
            try:
                fuzz(working_case(schema, line, site.blanks), tokens[line.allowed[-1]])
            except Exception as error:
                found.append(f"{line.method} {line.path}: {error!r}")

    assert not found, "\n".join(found)
