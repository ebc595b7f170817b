"""Keeps track of what is being watched, and wakes the watchers when it changes.

An announcement makes that prompt. A look at the database every second makes it certain, also
for changes by a process that can't announce them, such as an import at the command line.
"""

import asyncio
import logging
import time
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from django.db import Error, connection

from league.live.crowd import crowd
from league.queries.live import ChangeNotice, Subject, notices, subjects_of

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
KEEP_ALIVE_SECONDS = 15  # between waking all streams, so that a quiet one shows that it is open
PAUSE_SECONDS = 0.02  # gathers a burst of announcements into one query
# A crowd is told less often, so that telling it can't crowd out the results themselves.
SECONDS_PER_WATCHER = 0.0004
RETRY_SECONDS = 0.05


@dataclass
class Topic:
    notice: ChangeNotice | None = None  # the latest, once it has been read
    rests_until: float = 0
    watchers: set[asyncio.Event] = field(default_factory=set)


class Hub:
    """Lives on the server's event loop. Only `announce` and `close` are for other threads."""

    def __init__(self) -> None:
        self.is_closed = False
        self._topics: dict[Subject, Topic] = {}
        self._announced: set[Subject] = set()
        self._nudge = asyncio.Event()
        self._reader = ThreadPoolExecutor(1, "live")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._following: asyncio.Task[None] | None = None

    @contextmanager
    def watching(self, subject: Subject, changed: asyncio.Event) -> Iterator[Topic]:
        self._loop = asyncio.get_running_loop()
        topic = self._topics.setdefault(subject, Topic())
        topic.watchers.add(changed)
        if self._following is None or self._following.done():
            self._following = asyncio.create_task(self._follow())
        self._note(subject)
        try:
            yield topic
        finally:
            topic.watchers.remove(changed)
            if not topic.watchers:
                del self._topics[subject]
                self._nudge.set()

    def announce(self, kind: str, pk: int) -> None:
        watched = [subject for subject in subjects_of(kind, pk) if subject in self._topics]
        if self._loop and watched:
            self._loop.call_soon_threadsafe(self._note_all, watched)

    def close(self) -> None:
        """Ends every stream, so that stopping the server needn't wait for them."""
        self.is_closed = True
        if self._loop:
            self._loop.call_soon_threadsafe(self._wake_everyone)

    def _note(self, subject: Subject) -> None:
        self._announced.add(subject)
        self._nudge.set()

    def _note_all(self, subjects: Collection[Subject]) -> None:
        for subject in subjects:
            self._note(subject)

    def _is_resting(self, subject: Subject) -> bool:
        return subject in self._topics and time.monotonic() < self._topics[subject].rests_until

    def _wake_everyone(self) -> None:
        crowd.wake([watcher.set for topic in self._topics.values() for watcher in topic.watchers])

    async def _follow(self) -> None:
        loop = asyncio.get_running_loop()
        next_look, next_waking = loop.time() + LOOK_SECONDS, loop.time() + KEEP_ALIVE_SECONDS
        while self._topics:
            if loop.time() >= next_waking:
                next_waking = loop.time() + KEEP_ALIVE_SECONDS
                self._wake_everyone()
            self._nudge.clear()
            due, self._announced = self._announced, set()
            if loop.time() >= next_look:
                due, next_look = set(self._topics), loop.time() + LOOK_SECONDS
            resting = {subject for subject in due if self._is_resting(subject)}
            if resting:
                loop.call_later(RETRY_SECONDS, self._note_all, resting)
            if due := due - resting:
                self._publish(await loop.run_in_executor(self._reader, _read, due))
                await asyncio.sleep(PAUSE_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(next_look):
                    await self._nudge.wait()

    def _publish(self, latest: dict[Subject, ChangeNotice]) -> None:
        for subject, notice in latest.items():
            topic = self._topics.get(subject)
            if topic and not (topic.notice and topic.notice.position == notice.position):
                topic.notice = notice
                topic.rests_until = time.monotonic() + SECONDS_PER_WATCHER * len(topic.watchers)
                crowd.wake([watcher.set for watcher in topic.watchers])


def _read(subjects: Collection[Subject]) -> dict[Subject, ChangeNotice]:
    try:
        return notices(subjects)
    except Error as error:
        logger.warning("Live updates can't read the database: %s", error)
        connection.close()
        return {}


hub = Hub()
