"""Turning a request away without the app's help."""

import json
from http import HTTPStatus

from league.server.router import Scope, Send

CONTENT_TYPE = "application/problem+json"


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
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
