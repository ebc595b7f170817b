"""What happens before Django sees a request: routing, receiving its body, or refusing it."""

import json
import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any

from django.utils.translation import gettext as _

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]
CONTENT_TYPE = "application/problem+json"
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")


class Router:
    def __init__(self, default: Application) -> None:
        self._default = default
        self._routes: list[tuple[re.Pattern[str], Application]] = []

    def mount(self, pattern: str, handler: Application) -> None:
        """Sends paths that match the whole pattern to the handler.

        No Django middleware runs for it, so it must check the host and the caller for itself.
        """
        self._routes.append((re.compile(pattern), handler))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for pattern, handler in self._routes:
            if pattern.fullmatch(scope.get("path", "")):
                await handler(scope, receive, send)
                return
        await self._default(scope, receive, send)


def problem(status: int, code: str, detail: str, **more: object) -> dict[str, object]:
    """An RFC 9457 problem document."""
    title = HTTPStatus(status).phrase
    head = {"type": "about:blank", "title": title, "status": status}
    return {**head, "code": code, "detail": detail, "errors": {}, **more}


def refusal(path: str, status: int, code: str, reason: str) -> tuple[bytes, str]:
    """A body and its type: a problem document on the API, and plain text elsewhere."""
    if not path.startswith("/api/"):
        return reason.encode(), "text/plain; charset=utf-8"
    return json.dumps(problem(status, code, reason)).encode(), CONTENT_TYPE


async def refuse(scope: Scope, send: Send, status: int, code: str, reason: str) -> None:
    body, content_type = refusal(scope["path"], status, code, reason)
    headers = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(body))]
    if scope["path"].startswith("/api/") and scope.get("method") == "GET":
        headers.append((b"access-control-allow-origin", b"*"))  # as Django's answers have
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


async def whole_answer(
    application: Application, scope: Scope, receive: Receive
) -> tuple[Message, bytes]:
    """The start and the body of its answer, kept and not sent."""
    messages: list[Message] = []

    async def keep(message: Message) -> None:
        messages.append(message)

    await application(scope, receive, keep)
    start, *parts = messages
    return start, b"".join(part.get("body", b"") for part in parts)


async def until_gone(receive: Receive) -> None:
    """Returns when the client has hung up or has its answer. Any body is thrown away."""
    while (await receive())["type"] != "http.disconnect":
        pass


class WholeBodies:
    def __init__(self, application: Application, *, limit: int) -> None:
        self._application = application
        self._limit = limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        if not any(name in headers for name in FRAMING_HEADERS):
            await self._application(scope, receive, send)
        elif int(headers.get(b"content-length", 0)) > self._limit:
            await self._refuse(scope, send)
        else:
            await self._collect(scope, receive, send)

    async def _collect(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = bytearray()
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self._limit:
                await self._refuse(scope, send)
                return
        await self._application(_with_length(scope, len(body)), _replay(bytes(body), receive), send)

    async def _refuse(self, scope: Scope, send: Send) -> None:
        reason = _("This is too large to send. No request may be over %(n)s MB.")
        reason %= {"n": self._limit // 2**20}
        await refuse(scope, send, 413, "too_large", reason)


def _with_length(scope: Scope, length: int) -> Scope:
    headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING_HEADERS]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


def _replay(body: bytes, afterwards: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await afterwards()

    return receive
