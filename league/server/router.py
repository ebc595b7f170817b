"""Lets long-lived requests, such as event streams, bypass Django and its threads."""

import re
from collections.abc import Awaitable, Callable
from typing import Any

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]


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
