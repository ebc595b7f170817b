"""The threads in which Django answers. Writes have their own, and watchers give way to them."""

import asyncio
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import Any, cast

from a2wsgi import WSGIMiddleware

from league.server.asgi import Application, Message, Receive, Scope, Send, until_gone

WRITING_THREADS, READING_THREADS, BOARD_THREADS, WATCHING_THREADS = 6, 6, 2, 2
# A write that takes longer is an import or a draw, for which nobody else should wait.
HEAD_START_SECONDS = 0.3
PATIENCE_SECONDS = 0.5  # in all, for one spell of work: in online play the writes never stop
LIVE_HEADER = b"x-live"
OF_A_MATCH = re.compile(r"(/api/v1)?/matches/")


class Writes:
    """Those under way. Python runs one thread at a time, so any other work slows them down."""

    def __init__(self) -> None:
        self._head_starts: dict[Event, float] = {}

    @contextmanager
    def under_way(self) -> Iterator[None]:
        done = Event()
        self._head_starts[done] = time.monotonic() + HEAD_START_SECONDS
        try:
            yield
        finally:
            del self._head_starts[done]
            done.set()

    @property
    def have_a_head_start(self) -> bool:
        return max(self._head_starts.values(), default=0) > time.monotonic()

    def give_way(self) -> float:
        """Waits for the writes that have begun, and returns how many seconds that took."""
        began = time.monotonic()
        for done, until in self._head_starts.copy().items():
            done.wait(until - time.monotonic())
        return time.monotonic() - began


writes = Writes()


def is_live_fetch(scope: Scope) -> bool:
    """Whether a page's script asks, because something changed, and no person."""
    return scope["method"] == "GET" and any(name == LIVE_HEADER for name, _ in scope["headers"])


class DjangoThreads:
    """Django as WSGI, where it is fastest, with a queue for each kind of request."""

    def __init__(self, django: Any) -> None:
        self._django = django
        self._writing = _pool(django, WRITING_THREADS)
        self._reading = _pool(self._read, READING_THREADS)
        # Apart, so that a player's next move never waits behind a hall full of standings.
        self._boards = _pool(self._read, BOARD_THREADS)
        self._watching = _pool(self._read_after_writes, WATCHING_THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            with writes.under_way():
                await self._writing(scope, receive, send)
        elif is_live_fetch(scope):
            await self.for_a_watcher(scope, receive, send)
        else:
            await _unless_gone(self._reading, scope, receive, send)

    async def for_a_watcher(self, scope: Scope, receive: Receive, send: Send) -> None:
        pool = self._boards if OF_A_MATCH.match(scope["path"]) else self._watching
        await _unless_gone(pool, scope, receive, send)

    def _read(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["asgi.scope"]["gone"].done():
            start_response("408 Request Timeout", [("Content-Length", "0")])
            return []
        return cast(Iterable[bytes], self._django(environ, start_response))

    def _read_after_writes(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        writes.give_way()
        return self._read(environ, start_response)


def _pool(application: Any, threads: int) -> Application:
    return cast(Application, WSGIMiddleware(application, threads))


async def _unless_gone(pool: Application, scope: Scope, receive: Receive, send: Send) -> None:
    """Lets the thread see whether the client hung up while it was in the queue."""

    async def no_body() -> Message:
        return {"type": "http.request"}

    gone = scope["gone"] = asyncio.create_task(until_gone(receive))
    try:
        await pool(scope, no_body, send)
    finally:
        gone.cancel()
