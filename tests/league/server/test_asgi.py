import asyncio
import json

import pytest

from league.server.asgi import Router, WholeBodies

CHUNKED = [(b"transfer-encoding", b"chunked")]


def call(application, path="/", headers=(), incoming=()):
    """Returns the messages that the application sends."""
    sent, unread = [], list(incoming)

    async def receive():
        return unread.pop(0)

    async def send(message):
        sent.append(message)

    asyncio.run(application({"type": "http", "path": path, "headers": headers}, receive, send))
    return sent


def chunk(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


async def echo(scope, receive, send):
    await send((scope["headers"], (await receive())["body"]))


def test_a_chunked_body_arrives_whole_and_with_its_length():
    incoming = [chunk(b"six-"), chunk(b"four", more=False)]

    sent = call(WholeBodies(echo, limit=8), headers=CHUNKED, incoming=incoming)

    assert sent == [([(b"content-length", b"8")], b"six-four")]


def test_a_body_that_is_cut_off_never_reaches_the_application():
    incoming = [chunk(b"six-"), {"type": "http.disconnect"}]

    assert call(WholeBodies(echo, limit=8), headers=CHUNKED, incoming=incoming) == []


@pytest.mark.parametrize(
    ("headers", "incoming"), [([(b"content-length", b"9")], []), (CHUNKED, [chunk(b"nine-nine")])]
)
def test_a_body_over_the_limit_is_refused_without_waiting_for_the_rest(headers, incoming):
    start, body = call(WholeBodies(echo, limit=8), "/api/v1/clubs/", headers, incoming)

    assert start["status"] == 413
    assert json.loads(body["body"])["code"] == "too_large"


def test_a_mounted_handler_gets_only_the_paths_that_match_in_full():
    async def default(scope, receive, send):
        await send("default")

    async def events(scope, receive, send):
        await send(scope["path"])

    router = Router(default)
    router.mount(r"/matches/\d+/events/", events)

    assert call(router, "/matches/7/events/") == ["/matches/7/events/"]
    assert call(router, "/matches/7/events/more/") == ["default"]
