"""The same commands on PostgreSQL and Redis, behind a proxy that has the public address."""

import signal

import pytest

from tests.support.server import wait_until

PROXIED = {"Host": "club.example.org", "X-Forwarded-Proto": "https"}


@pytest.mark.core
@pytest.mark.slow
def test_a_server_a_worker_and_beat_start_at_once_on_an_empty_database(
    new_server, postgres_url, redis_env
):
    env = {"DATABASE_URL": postgres_url, "CLUBNIGHT_URL": "https://club.example.org/", **redis_env}
    site = new_server(empty=True, env=env)

    others = [site.spawn("worker"), site.spawn("beat")]
    site.start()

    wait_until(lambda: site.get("/healthz").json()["status"] == "ok", "a task to be run")
    assert site.get("/healthz").json()["checks"].keys() == {"database", "broker", "tasks", "clocks"}
    assert not (site.data / "clubnight.sqlite3").exists()
    assert site.setup_link.startswith("https://club.example.org/setup/")
    assert "Secure" in site.get("/accounts/login/", headers=PROXIED).headers["Set-Cookie"]
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
    for process in [*others, site.process]:
        assert process.stop(signal.SIGTERM) == 0
        assert "Traceback" not in process.output
