"""The proxies and the unit of docs/operators/scaling-out.md, as that page gives them."""

import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from configparser import ConfigParser
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import httpx
import pytest

from tests.support.machine import program
from tests.support.server import (
    OWNER,
    PASSWORD,
    PATIENCE,
    Process,
    bound_port,
    free_port,
    wait_until,
)
from tests.support.site import Site

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs/operators/scaling-out.md"
HOST = "club.example.org"
PROXIED = {"Host": HOST, "X-Forwarded-Proto": "https"}
UVICORNS_OWN_KEEP_ALIVE_SECONDS = 5


def example(language, changes):
    (text,) = re.findall(rf"```{language}\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    for old, new in changes.items():
        assert text.count(old) == 1, f"The example no longer has {old!r}"
        text = text.replace(old, str(new))
    return text


def caddy(folder, port, upstreams, certificate):
    # It has a certificate and listens on loopback only, so it has no other host to talk to.
    offline = "admin off\nauto_https off\nocsp_stapling off\n"
    files = " ".join(map(str, certificate))
    changes = {
        "log {": f"{offline}log {{",
        f"{HOST} {{": f"https://{HOST}:{port} {{\nbind 127.0.0.1\ntls {files}",
        "127.0.0.1:8000": " ".join(upstreams),
    }
    (folder / "Caddyfile").write_text(example("caddyfile", changes))
    homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(folder))
    return Process([program("caddy"), "run", "--config", "Caddyfile"], cwd=folder, env=homes)


def nginx(folder, port, upstreams, certificate):
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": "; server ".join(upstreams),
        f"/etc/ssl/{HOST}/fullchain.pem": certificate[0],
        f"/etc/ssl/{HOST}/privkey.pem": certificate[1],
        "/var/log/nginx/error.log": "stderr",
    }
    # What a distribution's nginx.conf puts around a site, with both logs on.
    spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
        "http { access_log access.log;\n"
        + "".join(f"{spool}_temp_path {spool};\n" for spool in spools)
        + example("nginx", changes)
        + "}"
    )
    return Process([program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"])


@pytest.fixture(params=[caddy, nginx])
def proxy(request, tmp_path, certificate):
    """`with proxy(ports) as browser`. Afterwards `proxy.log` is all that it logged."""

    def name_the_host(request):
        request.extensions["sni_hostname"] = HOST

    @contextmanager
    def running(*ports):
        port = free_port()
        process = request.param(tmp_path, port, [f"127.0.0.1:{x}" for x in ports], certificate)

        def listens():
            assert process.popen.poll() is None, process.output
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(listens, "the proxy")
            with httpx.Client(
                base_url=f"https://127.0.0.1:{port}",
                headers={"Host": HOST, "Origin": f"https://{HOST}"},
                verify=ssl.create_default_context(cafile=certificate[0]),
                event_hooks={"request": [name_the_host]},
                timeout=PATIENCE,
                trust_env=False,
            ) as browser:
                yield browser
            process.stop(signal.SIGTERM)
        finally:
            process.kill()
        running.log = process.output + "".join(map(Path.read_text, tmp_path.glob("*.log")))

    return running


@pytest.fixture(scope="module")
def site(new_module_server):
    site = Site(new_module_server(env={"CLUBNIGHT_URL": f"https://{HOST}"}).init().start())
    site.headers |= PROXIED
    return site


def sign_in(browser):
    token = browser.get("/accounts/login/").cookies["csrftoken"]
    form = {"login": OWNER, "password": PASSWORD, "csrfmiddlewaretoken": token}
    return browser.post("/accounts/login/", data=form)


def test_pages_forms_and_live_events_come_through(proxy, site):
    cup = site.tournament(entries=2)
    (match,) = site.draw(cup)["matches"]

    with proxy(site.server.port) as browser:
        assert sign_in(browser).status_code == 302
        assert "Cup" in browser.get(f"/{cup}").text
        assert {browser.get("/static/league/icon.svg").status_code for _ in range(40)} == {200}
        upload = browser.post("/api/v1/games/", content=bytes(2 * 2**20))
        assert upload.json()["code"] == "method_not_allowed"  # and not the proxy's "too large"
        with browser.stream("GET", f"/api/v1/{cup}events/") as stream:
            events = (line for line in stream.iter_lines() if line.startswith("data:"))
            first = next(events)
            site.report(match, totals=[1, 0])
            assert next(events) != first


def test_a_connection_that_was_idle_is_still_good(proxy, site):
    # Only a request that crosses the hang-up gets a 502, so look for the hang-up itself as well.
    as_a_proxy = HTTPConnection("127.0.0.1", site.server.port, timeout=PATIENCE)

    def statuses():
        as_a_proxy.request("GET", "/healthz")
        with as_a_proxy.getresponse() as direct:
            direct.read()
        return direct.status, browser.post("/api/v1/games/", json={}).status_code

    with proxy(site.server.port) as browser:
        assert statuses() == (200, 405)
        time.sleep(UVICORNS_OWN_KEEP_ALIVE_SECONDS + 1)
        assert statuses() == (200, 405)
    as_a_proxy.close()


def test_a_web_process_that_is_down_is_passed_over(proxy, site):
    with bound_port() as down, proxy(down.getsockname()[1], site.server.port) as browser:
        statuses = {browser.get("/api/v1/games/").status_code for _ in range(8)}

    assert statuses == {200}


def test_no_secret_is_logged_while_clubnight_is_down(proxy):
    with bound_port() as down, proxy(down.getsockname()[1]) as browser:
        came_from = {"Referer": f"https://{HOST}/join/very-secret/"}
        assert browser.get("/join/very-secret/", headers=came_from).status_code == 502

    assert "very-secret" not in proxy.log


@pytest.mark.skipif(sys.platform != "linux", reason="needs systemd")
def test_the_unit_is_sound_and_never_gives_up(tmp_path):
    unit = tmp_path / "clubnight@.service"
    unit.write_text(example("ini", {}))
    command = [
        program("systemd-analyze"),
        "verify",
        "--man=no",
        tmp_path / "clubnight@beat.service",
    ]

    checked = subprocess.run(command, capture_output=True, text=True)

    # A line that it doesn't know is only a warning.
    assert (checked.returncode, "clubnight" in checked.stderr) == (0, False), checked.stderr
    parts = ConfigParser(interpolation=None)
    parts.read(unit)
    assert (parts["Service"]["Restart"], parts["Unit"]["StartLimitIntervalSec"]) == ("always", "0")
