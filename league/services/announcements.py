"""Telling the web processes at once that something has changed: in process, or through Redis.

It is only a hint, so losing one does no harm. What counts is the versions in the database.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from threading import Event, Thread
from typing import Literal

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from league.config import outages
from league.config.environment import REDIS_TIMEOUTS
from league.services.events import (
    MatchEvent,
    TournamentChanged,
)

Kind = Literal["match", "tournament"]
Listener = Callable[[str, int], None]
PATIENCE_SECONDS = 1

_listeners: list[Listener] = []


def announce(kind: Kind, *pks: int) -> None:
    """Call it inside the transaction. Listeners hear of it once that has committed."""
    transaction.on_commit(partial(_publish if settings.REDIS_URL else _tell, kind, *pks))


def announce_matches(event: MatchEvent) -> None:
    announce("match", *(match.pk for match in event.matches))


def announce_tournament(event: TournamentChanged) -> None:
    announce("tournament", event.tournament.pk)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """The listener is called on other threads, and must neither block nor raise."""
    stop = Event()
    _listeners.append(listener)
    if settings.REDIS_URL:
        Thread(target=_relay, args=[stop], name="announcements", daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        _listeners.remove(listener)


def _tell(kind: str, *pks: int) -> None:
    for listener in tuple(_listeners):
        for pk in pks:
            listener(kind, pk)


def _publish(kind: Kind, *pks: int) -> None:
    with redis().pipeline(transaction=False) as batch:
        for pk in pks:
            batch.publish(_channel(), f"{kind} {pk}")
        outages.breaker.attempt(batch.execute, otherwise=None)


def _relay(stop: Event) -> None:
    while not stop.is_set():
        try:
            with redis().pubsub(ignore_subscribe_messages=True) as channel:
                channel.subscribe(_channel())
                while not stop.is_set():
                    if message := channel.get_message(timeout=PATIENCE_SECONDS):
                        kind, pk = message["data"].decode().split()
                        _tell(kind, int(pk))
        except RedisError:
            stop.wait(PATIENCE_SECONDS)


def _channel() -> str:
    return f"{settings.REDIS_PREFIX}:changes"


@cache
def redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **REDIS_TIMEOUTS)
