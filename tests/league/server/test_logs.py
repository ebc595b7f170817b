"""The window that an organiser keeps open says what needs attention, and nothing else."""

import json
import logging
import socket
import ssl
import struct
from asyncio import CancelledError

import httpx
import pytest

from league.config.logs import JsonLines, NoHangUps, NoRepeats, RoutesForPaths
from tests.support.server import OWNER, PATIENCE
from tests.support.site import Site

SCRIPT = "/static/admin/js/vendor/jquery/jquery.js"
FORM = "Content-Type: application/x-www-form-urlencoded"


def sent(server, request, *headers, body=""):
    """A connection on which a request has been written, however malformed."""
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    head = "\r\n".join([f"{request} HTTP/1.1", "Host: localhost", *headers])
    connection.sendall(f"{head}\r\n\r\n{body}".encode("latin-1"))
    return connection


def walk_out_of_range(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


@pytest.mark.slow
def test_a_whole_evening_in_a_hall_adds_no_line(new_server):
    server = new_server().init().start()
    site = Site(server)
    cup = site.tournament(entries=2, visibility="public")
    (match,) = site.draw(cup)["matches"]
    before = server.output

    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as phone:
        seen = {"If-None-Match": phone.get(SCRIPT).headers["ETag"]}
        login = {"login": OWNER, "password": "wrong"}
        token = {"csrfmiddlewaretoken": phone.get("/accounts/login/").cookies["csrftoken"]}
        broken_upload = {"Content-Type": "multipart/form-data"}
        answers = [
            (304, phone.get(SCRIPT, headers=seen)),
            (200, phone.head(SCRIPT)),
            (416, phone.get(SCRIPT, headers={"Range": "bytes=9999999-"})),
            (404, phone.get("/favicon.ico")),
            (404, phone.get("/apple-touch-icon-precomposed.png")),
            (404, phone.get("/static/league/gone.js")),
            (400, phone.get("/generate_204", headers={"Host": "wifi-check.example"})),
            (403, phone.post("/accounts/login/", data=login)),
            (200, phone.post("/accounts/login/", data=login | token)),
            (400, phone.post("/accounts/login/", data={"field": ["1"] * 10_001})),
            (400, phone.post("/accounts/login/", content="cut off", headers=broken_upload)),
            (405, phone.request("PROPFIND", "/")),
            (401, phone.get("/api/v1/me/", headers={"Cookie": "sessionid=fromlastyear"})),
            (409, site.send("POST", f"{cup}rounds/", {})),
            (200, phone.get("/healthz", headers={"Connection": "Upgrade", "Upgrade": "h2c"})),
        ]
    assert [got.status_code for _status, got in answers] == [status for status, _got in answers]

    for request in ("GET /caf\xe9", "GET /%ff?name=%ff", "GET /?name=caf\xe9", "HELLO"):
        with sent(server, request) as connection:
            assert connection.recv(10) in (b"HTTP/1.1 2", b"HTTP/1.1 3", b"HTTP/1.1 4")
    with pytest.raises(httpx.ConnectError, match="SSL"):
        server.get(server.url.replace("http:", "https:"), verify=ssl.create_default_context())
    for request in (f"GET {SCRIPT}", "GET /accounts/login/", f"GET /api/v1/{cup}events/"):
        walk_out_of_range(sent(server, request))
        connection = sent(server, request)
        assert connection.recv(12) == b"HTTP/1.1 200"
        walk_out_of_range(connection)
    half_a_form = ("POST /accounts/login/", FORM, "Content-Length: 100")
    walk_out_of_range(sent(server, *half_a_form, body="login="))
    with sent(server, *half_a_form, body="login="), sent(server, f"GET /api/v1/{cup}events/"):
        site.report(match, totals=[1, 0])
        assert server.stop() == 0

    assert server.output.removeprefix(before) == "Clubnight has stopped.\n"


def raised(error):
    try:
        raise error
    except BaseException as caught:
        return type(caught), caught, caught.__traceback__


def record(message, *, at=0, name="league", error=None):
    fields = {"name": name, "msg": message, "created": at, "exc_info": error and raised(error)}
    return logging.makeLogRecord(fields)


def test_what_keeps_happening_is_said_once_a_minute():
    records = [
        record("The database failed", at=0),
        record("The database failed", at=59),
        record("The disk is full", at=59),
        record("The database failed", at=61),
        record("Task 1 raised", at=61, error=KeyError()),
        record("Task 2 raised", at=62, error=KeyError()),
        record("Task 3 raised", at=62, error=ValueError()),
    ]

    said = list(filter(NoRepeats().filter, records))

    assert said == [records[number] for number in (0, 2, 3, 4, 6)]


def test_only_a_visitors_lost_connection_is_left_out():
    lost = [
        record("Exception in callback", name="asyncio", error=ConnectionResetError()),
        record("socket.send() raised exception.", name="asyncio"),
        record("Exception in ASGI application", name="uvicorn.error", error=CancelledError()),
    ]
    news = [
        record("Exception in ASGI application", name="uvicorn.error", error=KeyError()),
        record("Internal Server Error", name="django.request", error=ConnectionResetError()),
    ]

    assert list(filter(NoHangUps().filter, lost + news)) == news


def test_a_failure_is_logged_as_json_under_its_route_and_not_its_secret_path(client, db):
    request = client.get("/setup/very-secret/").wsgi_request
    record = logging.makeLogRecord(
        {"msg": "Failed: %s", "args": (request.path,), "request": request}
    )

    RoutesForPaths().filter(record)

    message = json.loads(JsonLines().format(record))["message"]
    assert message.startswith("Failed: /setup/<")
    assert "very-secret" not in message
