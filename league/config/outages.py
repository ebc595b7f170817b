"""Carrying on without Redis. The cache, the announcements and the broker all go through here.

Redis holds nothing that has to last, so it is better to do without it than to wait for it.
"""

import logging
from collections.abc import Callable
from threading import Lock
from time import monotonic
from typing import TypeVar

from kombu.exceptions import OperationalError
from redis import RedisError

logger = logging.getLogger(__name__)

T = TypeVar("T")

REST_SECONDS = 5


class Breaker:
    """After a failure nobody tries for a while. Then one caller does, and the others don't wait."""

    def __init__(self) -> None:
        self._rests_until: float | None = None
        self._lock = Lock()

    def attempt(self, work: Callable[[], T], otherwise: T) -> T:
        with self._lock:
            is_trial = self._rests_until is not None
            if self._rests_until is not None:
                if monotonic() < self._rests_until:
                    return otherwise
                self._rest()
        try:
            result = work()
        except (RedisError, OperationalError) as error:
            self._rest()
            logger.warning("Redis failed, so background work must wait: %s", _cause(error))
            return otherwise
        if is_trial:
            self._rests_until = None
        return result

    def _rest(self) -> None:
        self._rests_until = monotonic() + REST_SECONDS


def _cause(error: Exception) -> str:
    """A pipeline's error first quotes its command, with keys and values."""
    return str(error).rpartition("caused error: ")[2]


breaker = Breaker()
