import time
from threading import Thread

import pytest
from django.core.cache import cache
from django.db import connection

from league.server import workers
from league.tasks import HEARTBEAT_KEY, heartbeat

pytestmark = pytest.mark.django_db


def test_a_fresh_heartbeat_is_healthy(client):
    heartbeat()

    assert client.get("/healthz").json()["status"] == "ok"


def test_late_tasks_are_reported_while_pages_are_still_served(client):
    cache.set(HEARTBEAT_KEY, time.time() - 31)

    response = client.get("/healthz")

    assert (response.status_code, response.json()["checks"]["tasks"]) == (200, "late")


@pytest.mark.parametrize("name", ["worker", "beat"])
def test_an_embedded_thread_that_has_ended_fails_the_check(client, monkeypatch, name):
    monkeypatch.setitem(workers.threads, name, Thread())

    response = client.get("/healthz")

    assert (response.status_code, response.json()["checks"][name]) == (503, "down")


def test_a_database_that_cannot_be_read_fails_the_check(client):
    connection.cursor().execute("DROP TABLE django_migrations")

    response = client.get("/healthz")

    assert (response.status_code, response.json()["checks"]["database"]) == (503, "down")
