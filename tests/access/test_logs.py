"""Secrets stay out of the log, whether a request is refused or makes the server fail."""

import io
import logging

import pytest
from django.contrib.sessions.middleware import SessionMiddleware
from django.middleware.clickjacking import XFrameOptionsMiddleware

from tests.access.table import LINES

pytestmark = pytest.mark.django_db

SECRETS = {
    "code",
    "pass_secret",
    "invitation_secret",
    "calendar_key",
    "clock_key",
    "reset_link",
    "captain_secret",
    "signup_token",
    "team_calendar_key",
}


@pytest.fixture
def log(caplog, monkeypatch):
    """All that the site's own handler writes, at the most talkative level."""
    caplog.set_level(logging.INFO, "django")
    caplog.set_level(logging.INFO, "django.security")
    monkeypatch.setattr("league.config.logs.REPEAT_SECONDS", -1)
    written = io.StringIO()
    handler = next(e for e in logging.getLogger().handlers if e.name == "console")
    before = handler.setStream(written)
    yield written
    handler.setStream(before)


@pytest.mark.parametrize(
    ("breaks", "method"),
    [(SessionMiddleware, "process_request"), (XFrameOptionsMiddleware, "process_response")],
    ids=["before the route is known", "after"],
)
def test_a_fault_is_logged_without_the_secret_in_its_link(site, log, monkeypatch, breaks, method):
    monkeypatch.setattr(breaks, method, lambda *_args: 1 / 0)
    lines = [line for line in LINES if line.names & SECRETS]

    statuses = {site.follow(line, "anonymous").status for line in lines}

    assert statuses == {500}
    assert log.getvalue().count("ZeroDivisionError") >= len(lines)
    assert [name for name in SECRETS if site.blanks[name] in log.getvalue()] == []
    assert "four+words" not in log.getvalue()


def test_a_refusal_is_logged_without_the_secret_in_its_link(site, log, client):
    client.handler.enforce_csrf_checks = True
    paths = {site.blanks.fill(line.path) for line in LINES if line.names & SECRETS}
    token = {"Authorization": f"Bearer {site.club.token_secret}"}

    for path in paths:
        for spoilt in (path, f"{path}no-such-page/", f"{path}%0A", f"{path}%00"):
            client.post(spoilt, headers=token)

    assert len(log.getvalue().splitlines()) >= len(paths)
    assert [
        name for name in {*SECRETS, "token_secret"} if site.blanks[name] in log.getvalue()
    ] == []
