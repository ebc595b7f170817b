"""Renders each shared page once for each version of its tournament, for all who ask for it."""

import gzip
import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from django.db import close_old_connections, connection
from django.http import Http404
from django.utils import translation

from league.live.watchers import SharedPage, Watcher
from league.models import Tournament
from league.queries.access import is_public
from league.queries.club_games import remembering_games
from league.queries.live import still_members
from league.server.threads import PATIENCE_SECONDS, writes

# A page also has a clock, and names that can change without a new version.
FRESH_SECONDS = 1.5
REMEMBERED_SECONDS = 60
PACKED_FROM_BYTES = 1400  # less than this fits in one packet anyway


@dataclass(frozen=True, slots=True)
class Rendering:
    html: bytes
    packed: bytes | None
    etag: bytes


@dataclass(frozen=True)
class _Shelf:
    """One version of one page, by reader."""

    version: int = 0
    is_public: bool = False
    made_at: float = 0
    renderings: dict[Hashable, Rendering | None] = field(default_factory=dict)
    asked_at: dict[Hashable, float] = field(default_factory=dict)

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self.made_at + FRESH_SECONDS


class Renderer:
    """One thread calls `answer`, so it alone renders a page while the others wait for it."""

    def __init__(self) -> None:
        self._shelves: dict[SharedPage, _Shelf] = {}
        self._patience = PATIENCE_SECONDS

    def at_hand(self, watcher: Watcher, version: int) -> Rendering | None:
        """A public rendering of at least this version, if there is one. For any thread."""
        shelf = self._shelves.get(watcher.page)
        if shelf and shelf.is_public and shelf.version >= version and shelf.is_fresh:
            return shelf.renderings.get(watcher.reader)
        return None

    def answer(
        self, watchers: Collection[Watcher], reply: Callable[[dict[Watcher, Rendering]], object]
    ) -> None:
        """Replies page by page, with each as it is now. It leaves out whom it can't serve."""
        self._patience = PATIENCE_SECONDS
        by_page = defaultdict(list)
        with ExitStack() as stack:
            stack.callback(close_old_connections)
            stack.enter_context(remembering_games())
            stack.enter_context(connection.execute_wrapper(self._after_writes))
            tournaments = Tournament.objects.in_bulk({each.page.tournament for each in watchers})
            for tournament in tournaments.values():
                for watcher in _allowed(tournament, watchers):
                    by_page[watcher.page].append(watcher)
            for page, its in by_page.items():
                readers = {each.reader for each in its}
                made = self._current(page, tournaments[page.tournament], readers)
                reply({each: rendering for each in its if (rendering := made[each.reader])})
        self._shelves = {page: s for page, s in self._shelves.items() if _is_remembered(s.made_at)}

    def _current(
        self, page: SharedPage, tournament: Tournament, readers: set[Hashable]
    ) -> dict[Hashable, Rendering | None]:
        shelf, now = self._shelves.get(page, _Shelf()), time.monotonic()
        shelf.asked_at.update(dict.fromkeys(readers, now))
        if shelf.version != tournament.version or not shelf.is_fresh:
            # Those who asked lately are about to ask again, and cost far less all at once.
            lately = {each: at for each, at in shelf.asked_at.items() if _is_remembered(at)}
            made = _rendered(page, tournament, lately, shelf.renderings)
            shelf = _Shelf(
                tournament.version, is_public(tournament), time.monotonic(), made, lately
            )
            self._shelves[page] = shelf
        elif new := readers - shelf.renderings.keys():
            shelf.renderings.update(_rendered(page, tournament, new, {}))
        return shelf.renderings

    def _after_writes(self, execute: Callable[..., Any], *query: Any) -> Any:
        if self._patience > 0:
            self._patience -= writes.give_way()
        return execute(*query)


def _is_remembered(moment: float) -> bool:
    return time.monotonic() < moment + REMEMBERED_SECONDS


def _allowed(tournament: Tournament, watchers: Collection[Watcher]) -> list[Watcher]:
    its = [each for each in watchers if each.page.tournament == tournament.pk]
    if is_public(tournament):
        return its
    members = still_members(tournament.club_id, [each.login for each in its if each.login])
    return [each for each in its if each.login in members]


def _rendered(
    page: SharedPage,
    tournament: Tournament,
    readers: Collection[Hashable],
    before: dict[Hashable, Rendering | None],
) -> dict[Hashable, Rendering | None]:
    made: dict[Hashable, Rendering | None] = dict.fromkeys(readers)
    try:
        with translation.override(page.language):
            texts = page.render(tournament, readers)
    except Http404:
        return made
    for reader, text in texts.items():
        html, old = text.encode(), before.get(reader)
        made[reader] = old if old and old.html == html else _rendering(html)
    return made


def _rendering(html: bytes) -> Rendering:
    packed = gzip.compress(html, 6) if len(html) >= PACKED_FROM_BYTES else None
    digest = hashlib.blake2b(html, digest_size=12).hexdigest()
    return Rendering(html, packed, f'W/"{digest}"'.encode())
