"""Turning a request away without the app's help."""

import json
from http import HTTPStatus

from league.server.router import Scope, Send


def refusal(path: str, status: int, code: str, reason: str) -> tuple[bytes, str]:
    """A body and its type: a problem document on the API, and plain text elsewhere."""
    if not path.startswith("/api/"):
        return reason.encode(), "text/plain; charset=utf-8"
    problem = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
    body = json.dumps({**problem, "code": code, "detail": reason, "errors": {}})
    return body.encode(), "application/problem+json"


async def refuse(scope: Scope, send: Send, status: int, code: str, reason: str) -> None:
    body, content_type = refusal(scope["path"], status, code, reason)
    headers = [(b"content-type", content_type.encode()), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
