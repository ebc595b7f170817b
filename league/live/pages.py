"""Answers the fetches of open pages from shared renderings, with no thread for each.

Django answers a browser first, and its view may introduce that browser as a `Watcher`. A fetch of
the same address with the same cookies then goes to the renderer, in a batch with everyone else's.
A batch reads the versions after all of it has asked, so no answer is older than its question.
A fetch that names the version it has heard of needn't wait for a newer one: it will ask again.
"""

import asyncio
import hashlib
import logging
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db import Error

from league.live.crowd import crowd
from league.live.renderings import Renderer, Rendering
from league.live.watchers import Introduction, Watcher
from league.server.asgi import Application, Receive, Scope, Send, whole_answer
from league.server.threads import is_live_fetch

logger = logging.getLogger(__name__)

MOST_WATCHERS = 20_000
PAUSE_SECONDS = 0.03  # gathers a crowd's fetches into few batches
TELLING_HEADERS = (b"host", b"cookie", b"accept-language")
HEADERS = [
    (b"content-type", b"text/html; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
]

Waiting = dict[Watcher, list["asyncio.Future[Rendering | None]"]]


class SharedPages:
    """Lives on the server's event loop."""

    def __init__(self, django: Application) -> None:
        self._django = django
        self._watchers: dict[bytes, Watcher] = {}  # by browser, the longest silent first
        self._waiting: Waiting = {}
        self._renderer = Renderer()
        self._thread = ThreadPoolExecutor(1, "pages")
        self._answering: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "GET":
            await self._django(scope, receive, send)
            return
        browser, introduction = _browser(scope), Introduction()
        known = self._watchers.pop(browser, None)
        if not is_live_fetch(scope):
            await self._django({**scope, "introduction": introduction}, receive, send)
            self._remember(browser, introduction.watcher)
            return
        if known is None:
            asking = {**scope, "introduction": introduction}
            start, body = await whole_answer(self._django, asking, receive)
            if (known := introduction.watcher) is None:
                await send(start)
                await send({"type": "http.response.body", "body": body})
                return
        self._remember(browser, known)
        headers = dict(scope["headers"])
        if rendering := await self._rendering_for(known, headers.get(b"x-live-version", b"")):
            await _send(rendering, headers, send)
        else:
            self._watchers.pop(browser, None)
            await self._django(scope, receive, send)

    def _remember(self, browser: bytes, watcher: Watcher | None) -> None:
        if watcher:
            self._watchers[browser] = watcher
        if len(self._watchers) > MOST_WATCHERS:
            del self._watchers[next(iter(self._watchers))]

    async def _rendering_for(self, watcher: Watcher, version: bytes) -> Rendering | None:
        """None if only Django can answer, such as with a refusal."""
        if version.isdigit() and (rendering := self._renderer.at_hand(watcher, int(version[:18]))):
            return rendering
        answer: asyncio.Future[Rendering | None] = asyncio.Future()
        self._waiting.setdefault(watcher, []).append(answer)
        if self._answering is None or self._answering.done():
            self._answering = asyncio.create_task(self._answer_batches())
        return await answer

    async def _answer_batches(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, {}
            reply = partial(_hand_out_soon, loop, batch)
            try:
                await loop.run_in_executor(self._thread, self._renderer.answer, [*batch], reply)
            except Error:
                pass  # Django says so to each of them, and logs it.
            except Exception:
                logger.exception("A shared page could not be rendered.")
            _hand_out(batch, dict.fromkeys(batch))
            await asyncio.sleep(PAUSE_SECONDS)


def _browser(scope: Scope) -> bytes:
    """All of a request that decides which page it gets."""
    telling = [b":".join(header) for header in scope["headers"] if header[0] in TELLING_HEADERS]
    lines = (scope["scheme"].encode(), scope["raw_path"], scope["query_string"], *telling)
    return hashlib.blake2b(b"\n".join(lines), digest_size=16).digest()


def _hand_out_soon(
    loop: asyncio.AbstractEventLoop, batch: Waiting, renderings: Mapping[Watcher, Rendering]
) -> None:
    loop.call_soon_threadsafe(_hand_out, batch, renderings)


def _hand_out(batch: Waiting, renderings: Mapping[Watcher, Rendering | None]) -> None:
    crowd.wake(
        [
            partial(answer.set_result, rendering)
            for watcher, rendering in renderings.items()
            for answer in batch.pop(watcher)
        ]
    )


async def _send(rendering: Rendering, asked: dict[bytes, bytes], send: Send) -> None:
    status, body, headers = 200, rendering.html, [*HEADERS, (b"etag", rendering.etag)]
    if asked.get(b"if-none-match") == rendering.etag:
        status, body = 304, b""
    else:
        if rendering.packed and b"gzip" in asked.get(b"accept-encoding", b""):
            body = rendering.packed
            headers.append((b"content-encoding", b"gzip"))
        headers.append((b"content-length", b"%d" % len(body)))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
