"""Receives a request's whole body before Django sees the request.

Django reads a chunked body as empty, and would act on one that was cut off halfway. A phone on
poor wifi would also hold one of its few threads for as long as the upload took.
"""

from league.server.refusals import refuse
from league.server.router import Application, Message, Receive, Scope, Send

FRAMING_HEADERS = (b"content-length", b"transfer-encoding")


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
        reason = f"This is too large to send. No request may be over {self._limit // 2**20} MB."
        await refuse(scope, send, 413, "too_large", reason)


def _with_length(scope: Scope, length: int) -> Scope:
    headers = [(name, value) for name, value in scope["headers"] if name not in FRAMING_HEADERS]
    return {**scope, "headers": [*headers, (b"content-length", b"%d" % length)]}


def _replay(body: bytes, afterwards: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await afterwards()

    return receive
