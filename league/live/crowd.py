"""Wakes many watchers a few at a time, so that a write never waits for the whole hall."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection

from league.server.threads import PATIENCE_SECONDS, writes

AT_A_TIME = 10
LOOK_SECONDS = 0.005


class Crowd:
    """Lives on the server's event loop."""

    def __init__(self) -> None:
        self._queue: deque[Callable[[], object]] = deque()
        self._waking: asyncio.Task[None] | None = None

    def wake(self, watchers: Collection[Callable[[], object]]) -> None:
        """A few, such as the players at one board, go ahead of the queue."""
        if len(watchers) <= AT_A_TIME:
            for wake in watchers:
                wake()
            return
        self._queue += watchers
        if self._waking is None or self._waking.done():
            self._waking = asyncio.create_task(self._wake_in_turn())

    async def _wake_in_turn(self) -> None:
        patience = PATIENCE_SECONDS
        while self._queue:
            while patience > 0 and writes.have_a_head_start:
                await asyncio.sleep(LOOK_SECONDS)
                patience -= LOOK_SECONDS
            for _each in range(min(AT_A_TIME, len(self._queue))):
                self._queue.popleft()()
            await asyncio.sleep(0)


crowd = Crowd()
