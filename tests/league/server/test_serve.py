"""`clubnight serve` as an organiser meets it: a real process on a real socket."""

import signal
import sqlite3
import sys
from contextlib import closing

import httpx
import pytest

from tests.support.server import wait_until

STYLESHEET = "/static/admin/css/base.css"


@pytest.fixture(scope="module")
def site(new_module_server, tmp_path_factory):
    browser = tmp_path_factory.mktemp("browser") / "browser.py"
    browser.write_text("import sys; print('A browser opens', sys.argv[1])")
    env = {"BROWSER": f'"{sys.executable}" "{browser}" %s'}
    return new_module_server(empty=True, env=env).start("--open")


def test_it_says_where_it_runs_and_where_the_data_is(site):
    assert f"Clubnight is running at http://127.0.0.1:{site.port}/" in site.output
    assert str(site.data) in site.output
    assert site.output.startswith("Clubnight is running")


def test_a_new_site_opens_its_set_up_link_in_the_browser(site):
    assert site.process.wait_for(r"A browser opens (\S+)")[1] == site.setup_link
    assert site.setup_link.startswith(f"{site.url}/setup/")


def test_an_empty_folder_gets_a_migrated_database_in_wal_mode(site):
    with closing(sqlite3.connect(site.data / "clubnight.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert database.execute("SELECT count(*) FROM league_club").fetchone() == (0,)


def test_the_health_check_sees_the_embedded_worker_run_a_task(site):
    wait_until(lambda: site.get("/healthz").json()["status"] == "ok")

    assert site.get("/healthz").json()["checks"] == dict.fromkeys(
        ["database", "broker", "tasks", "clocks", "worker", "slow_worker", "beat"], "ok"
    )


def test_debug_pages_are_off(site):
    response = site.get("/no/such/page/")

    assert response.status_code == 404
    assert "URLconf" not in response.text


def test_an_unknown_host_is_refused(site):
    assert site.get("/healthz", headers={"Host": "other.example"}).status_code == 400
    assert site.get("/healthz", headers={"Host": f"localhost:{site.port}"}).status_code == 200


def test_static_files_are_compressed_and_need_not_be_sent_twice(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as browser:
        first = browser.get(STYLESHEET)
        again = browser.get(STYLESHEET, headers={"If-None-Match": first.headers["ETag"]})
        after = browser.get("/healthz")

    assert first.headers["Content-Encoding"] == "gzip"
    assert "body" in first.text
    assert again.status_code == 304
    assert "Content-Encoding" not in again.headers  # or it would have a body
    assert after.extensions["network_stream"] is first.extensions["network_stream"]


def test_a_chunked_form_is_read_to_its_end(site):
    with httpx.Client(base_url=site.url, trust_env=False, timeout=60) as client:
        token = client.get("/accounts/login/").cookies["csrftoken"]
        response = client.post(
            "/accounts/login/",
            content=iter([b"login=anna%40example.org&csrfmiddlewaretoken=", token.encode()]),
            headers={"Content-Type": "application/x-www-form-urlencoded"},
        )

    assert response.request.headers["Transfer-Encoding"] == "chunked"
    assert response.status_code == 200
    assert "anna@example.org" in response.text


@pytest.mark.slow
def test_a_port_in_use_gets_a_plain_message(site):
    result = site.run("serve", "--port", site.port, check=False)

    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {site.port} is already in use.")
    assert "Traceback" not in result.stderr


@pytest.mark.slow
def test_it_stops_cleanly_and_comes_back_with_the_same_secret_key(server):
    link = server.setup_link

    for how in (signal.SIGINT, signal.SIGTERM):
        with httpx.Client(trust_env=False, timeout=60) as open_connection:
            open_connection.get(f"{server.url}/healthz")
            assert server.stop(how) == 0
        assert server.output.endswith("Press Ctrl-C to stop.\nClubnight has stopped.\n")
        if how == signal.SIGINT:
            assert server.restart().setup_link == link


@pytest.mark.slow
def test_a_restore_waits_for_the_last_of_two_servers_on_one_folder(server, tmp_path):
    second = server.spawn("serve", "--port", 0)
    server.run("backup", tmp_path / "site.zip")
    second.wait_for("Press Ctrl-C")
    restore = ("restore", tmp_path / "site.zip", "--overwrite")

    server.stop()
    assert "Stop it first" in server.run(*restore, check=False).stderr
    second.kill()
    assert "Restored" in server.run(*restore).stdout


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_a_full_disk_at_the_start_is_named(new_server):
    no_file_may_grow = ("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-Bm", "league")
    site = new_server(program=no_file_may_grow, env={"CLUBNIGHT_SECRET_KEY": "k" * 50})

    said = site.run("serve", "--port", 0, check=False).stderr

    assert said.startswith("The disk is full")
    assert str(site.data) in said


def test_it_leaves_no_file_in_the_folder_that_it_is_started_from(site):
    assert list(site.data.parent.iterdir()) == [site.data]
