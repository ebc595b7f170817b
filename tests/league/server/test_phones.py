"""Who can reach the site. A second loopback address stands in for the hall's wifi."""

import socket
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import httpx
import pytest
from ifaddr import IP, Adapter

from league.config.asgi import application
from league.queries.access import SYSTEM
from league.server import addresses
from league.server.listeners import (
    Listener,
    SiteListeners,
    bind,
    event_loop_in_thread,
    lan_addresses,
)
from league.services import site
from tests.support.server import PHONE_HOST

OTHER_WIFI = "127.0.0.3"


@pytest.fixture
def wifi(settings):
    try:
        bind(PHONE_HOST, 0).close()
    except OSError:
        pytest.skip(f"needs {PHONE_HOST} to be a loopback address, as on Linux and Windows")
    settings.PHONE_ADDRESSES = [PHONE_HOST]
    settings.ALLOWED_HOSTS = ["127.0.0.1"]


@pytest.fixture
def open_listeners(db, wifi):
    opened = []

    def open_on(host):
        opened.append(
            SiteListeners(host, bind(host, 0), lambda sock: Listener(sock, application, loop))
        )
        opened[-1].refresh()
        return opened[-1]

    with event_loop_in_thread() as loop:
        yield open_on
        for listeners in opened:
            listeners.close()


def answers(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def allow_phones(allowed):
    site.allow_phones(allowed, by=SYSTEM)


@pytest.mark.slow
def test_the_switch_lets_phones_in_while_the_site_runs(wifi, server):
    url = f"http://{PHONE_HOST}:{server.port}"
    assert not answers(PHONE_HOST, server.port)

    with closing(sqlite3.connect(server.data / "clubnight.sqlite3")) as database, database:
        database.execute("INSERT INTO league_sitesettings (id, allow_phones) VALUES (1, 1)")
    server.process.wait_for(f"Phones on the same wifi can open {url}/\n.*█")

    with httpx.Client(base_url=url, trust_env=False, timeout=60) as phone:
        form = {"csrfmiddlewaretoken": phone.get("/accounts/login/").cookies["csrftoken"]}
        own = phone.post("/accounts/login/", data=form, headers={"Origin": url})
        foreign = phone.post("/accounts/login/", data=form, headers={"Origin": "http://a.example"})
        unknown = phone.get("/healthz", headers={"Host": "a.example"})
    assert [own.status_code, foreign.status_code, unknown.status_code] == [200, 403, 400]


def test_the_page_after_the_switch_sees_the_new_state_at_once(open_listeners, settings):
    listeners = open_listeners("127.0.0.1")

    with addresses.published(listeners):
        for allowed in (False, True, False, True):
            allow_phones(allowed)

            assert addresses.phones_can_connect() == allowed
            assert answers(PHONE_HOST, listeners.port) == allowed
            assert (PHONE_HOST in settings.ALLOWED_HOSTS) == allowed
            assert addresses.phone_addresses() == [f"http://{PHONE_HOST}:{listeners.port}/"]
            assert answers("127.0.0.1", listeners.port)


def test_a_laptop_that_joins_another_wifi_listens_there(open_listeners, settings):
    allow_phones(True)
    listeners = open_listeners("127.0.0.1")

    settings.PHONE_ADDRESSES = [OTHER_WIFI]
    listeners.refresh()

    assert listeners.phone_urls == [f"http://{OTHER_WIFI}:{listeners.port}/"]
    assert answers(OTHER_WIFI, listeners.port)
    assert not answers(PHONE_HOST, listeners.port)


def test_an_address_that_is_taken_is_reported_once_and_tried_again(open_listeners, caplog):
    listeners = open_listeners("127.0.0.1")
    allow_phones(True)

    with bind(PHONE_HOST, listeners.port):
        listeners.refresh()
        listeners.refresh()
        assert listeners.phone_urls == []
    listeners.refresh()

    assert caplog.text.count("Cannot listen") == 1
    assert listeners.phone_urls == [f"http://{PHONE_HOST}:{listeners.port}/"]


def test_listening_everywhere_needs_no_switch(open_listeners, settings):
    listeners = open_listeners("0.0.0.0")

    assert listeners.url == f"http://127.0.0.1:{listeners.port}/"
    assert listeners.phone_urls == [f"http://{PHONE_HOST}:{listeners.port}/"]
    assert PHONE_HOST in settings.ALLOWED_HOSTS


def test_in_a_container_any_address_is_answered_but_no_name(db, client, settings):
    settings.ALLOWED_HOSTS = []
    everywhere = Mock(getsockname=lambda: ("0.0.0.0", 8000))

    def status_at(host):
        return client.get("/api/v1/games/", headers={"Host": host}).status_code

    SiteListeners("0.0.0.0", everywhere, Mock()).refresh()
    assert [status_at(host) for host in ("192.168.1.20:8080", "10.0.0.255")] == [200, 200]
    assert [status_at(host) for host in ("a.example", "192.168.1.20.a.example")] == [400, 400]

    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [], "https://club.example.org"
    SiteListeners("0.0.0.0", everywhere, Mock()).refresh()
    assert status_at("192.0.2.20") == 400


def test_the_switch_cannot_open_a_way_round_the_proxy(open_listeners, settings):
    settings.PUBLIC_URL = "https://club.example.org"
    allow_phones(True)

    assert not answers(PHONE_HOST, open_listeners("127.0.0.1").port)
    assert addresses.phone_addresses() == ["https://club.example.org/"]


def test_the_wifi_comes_before_virtual_networks_and_unreachable_addresses_are_left_out(monkeypatch):
    def adapter(name, *ips):
        return Adapter(name, name, [IP(ip, 24, name) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        adapter("Ethernet", "169.254.3.4"),
        adapter("Intel(R) Wi-Fi 6", ("fe80::1", 0, 3), "192.168.1.20"),
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    assert lan_addresses() == ["192.168.1.20", "172.17.0.1", "172.20.0.1"]
