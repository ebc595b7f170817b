"""Holds an event stream open without a thread or a database connection.

Django answers the request first, as it would any other: it checks the host and the caller, and
gives the present state as the first event. Only then is the stream kept open and added to.
"""

import asyncio
import random
from collections import Counter

from django.utils.translation import gettext as _

from league.live.hub import KEEP_ALIVE_SECONDS, hub
from league.queries.live import WATCH_HEADER, Subject
from league.server.asgi import Application, Receive, Scope, Send, refuse, until_gone, whole_answer

MAX_STREAMS_PER_ADDRESS = 2000
# The browser then connects again, which checks that the caller may still watch.
LIFETIME_SECONDS = (300, 600)
# A compressed beginning could not be added to, and a stream's request needs no body.
WITHHELD_HEADERS = (b"accept-encoding", b"content-length", b"transfer-encoding")


class Streams:
    def __init__(self, django: Application) -> None:
        self._django = django
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = (scope.get("client") or [""])[0]
        if self._open[address] >= MAX_STREAMS_PER_ADDRESS:
            reason = _("One address may have %(n)s event streams open.")
            reason %= {"n": MAX_STREAMS_PER_ADDRESS}
            await refuse(scope, send, 429, "too_many_streams", reason)
            return
        self._open[address] += 1
        try:
            await self._serve(scope, receive, send)
        finally:
            self._open -= Counter([address])

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        sent = [header for header in scope["headers"] if header[0] not in WITHHELD_HEADERS]
        start, body = await whole_answer(self._django, {**scope, "headers": sent}, receive)
        watched = dict(start["headers"]).get(WATCH_HEADER.lower().encode())
        if watched is None or scope["method"] != "GET":
            await send(start)
            await send({"type": "http.response.body", "body": body})
            return
        headers = [header for header in start["headers"] if header[0] != b"content-length"]
        await send({**start, "headers": headers})
        await _write(send, body)
        kind, pk, *position = watched.decode().split()
        await _follow((kind, int(pk)), tuple(map(int, position)), receive, send)
        await send({"type": "http.response.body"})


async def _follow(subject: Subject, sent: tuple[int, ...], receive: Receive, send: Send) -> None:
    loop = asyncio.get_running_loop()
    ends_at = loop.time() + random.uniform(*LIFETIME_SECONDS)
    written_at, changed = loop.time(), asyncio.Event()
    gone = asyncio.create_task(until_gone(receive))
    gone.add_done_callback(lambda _gone: changed.set())
    try:
        with hub.watching(subject, changed) as topic:
            while not (hub.is_closed or gone.done()) and loop.time() < ends_at:
                changed.clear()
                # Django's first event may be ahead of what the hub has read.
                if topic.notice and topic.notice.position > sent:
                    sent, written_at = topic.notice.position, loop.time()
                    await _write(send, topic.notice.event)
                elif loop.time() - written_at > KEEP_ALIVE_SECONDS / 2:
                    written_at = loop.time()
                    await _write(send, b":\n\n")
                await changed.wait()
    finally:
        gone.cancel()


async def _write(send: Send, event: bytes) -> None:
    await send({"type": "http.response.body", "body": event, "more_body": True})
