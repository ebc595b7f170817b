"""Turning a request away before it reaches Django."""

import json
from http import HTTPStatus

from league.server.router import Scope, Send


async def refuse(scope: Scope, send: Send, status: int, code: str, reason: str) -> None:
    """A problem document on the API, and plain text elsewhere."""
    body, content_type = reason.encode(), b"text/plain; charset=utf-8"
    if scope["path"].startswith("/api/"):
        problem = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
        body = json.dumps({**problem, "code": code, "detail": reason, "errors": {}}).encode()
        content_type = b"application/problem+json"
    headers = [(b"content-type", content_type), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
