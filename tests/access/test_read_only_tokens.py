"""Every route of the API, with a read-only token."""

import re

import pytest
from django.test import Client

from league.models import Signup
from league.queries.access import SYSTEM
from league.queries.signups import token_of
from league.services.accounts import create_token
from tests.access.table import LINES
from tests.access.visitors import JSON
from tests.support.whole_club import rolled_back

pytestmark = pytest.mark.django_db

API = [line for line in LINES if line.is_api]


@pytest.fixture
def send(site):
    """As the owner, with a read-only token."""
    _token, secret = create_token(site.users["owner"], is_read_only=True, by=SYSTEM)
    client = Client(headers={"Authorization": f"Bearer {secret}"})

    def send(line):
        with rolled_back():
            return client.generic(line.method, *map(site.blanks.fill, (line.path, line.body)), JSON)

    return send


@pytest.mark.slow
def test_every_write_with_a_read_only_token_gets_403(send):
    writes = [line for line in API if line.method != "GET" and line.who != "nobody"]

    assert len(writes) > 100
    assert [str(line) for line in writes if "is read-only" not in send(line).text] == []
    assert send(writes[0]).status_code == 403


@pytest.mark.slow
def test_a_read_only_token_reads_all_but_the_codes_and_links_that_write(site, send):
    keys, refused = [site.club.code, site.club.pass_secret, site.club.captain_secret], []
    keys.append(site.club.sign_secret)
    keys += map(token_of, Signup.objects.all())
    for line in API:
        if line.method == "GET" and "owner" in line.allowed:
            answer = send(line)
            text = answer.getvalue().decode(errors="replace")
            asked = site.blanks.fill(line.path)
            assert not [key for key in keys if key in text and key not in asked], line
            if answer.status_code >= 400:
                refused.append(re.sub(r"\$\w+", "ID", line.path.removeprefix("/api/v1/")))

    assert set(refused) == {
        "matches/ID/codes/",
        "teams/ID/captain-link/",
        "tournaments/ID/passes/",
        "tournaments/ID/door/sign/",
    }
