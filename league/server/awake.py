"""Keeps the computer from falling asleep while a round runs, where the system allows it."""

import ctypes
import logging
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from threading import Event, Thread

from django.db import Error, connection

from league.queries.hall.activity import is_any_round_running

logger = logging.getLogger(__name__)

LOOK_SECONDS = 20
# Nobody has touched the laptop for a whole round, so it would sleep before the next is drawn.
BREAK_SECONDS = 10 * 60
ES_CONTINUOUS, ES_SYSTEM_REQUIRED = 0x80000000, 0x1
# Each holds for as long as `cat` runs, and that ends with its input, even if we are killed.
INHIBITORS = {
    "darwin": ["caffeinate", "-i", "cat"],
    "linux": [
        "systemd-inhibit",
        "--what=idle:sleep",
        "--who=Clubnight",
        "--why=A round is being played",
        "cat",
    ],
}


@contextmanager
def awake_during_rounds() -> Iterator[None]:
    stopping = Event()

    def watch() -> None:
        with closing(SleepGuard()) as guard:
            while not stopping.is_set():
                try:
                    with closing(connection):
                        guard.look(time.monotonic())
                except Error as error:
                    logger.info("Cannot tell whether a round is running: %s", error)
                stopping.wait(LOOK_SECONDS)

    # Not waited for: it may be waiting for the database, and the hold ends with the process.
    Thread(target=watch, name="awake", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


class SleepGuard:
    """Holds off sleep from a round's start until a short break after its end."""

    def __init__(self) -> None:
        self._hold = ExitStack()
        self._until: float | None = None

    def look(self, now: float) -> None:
        if is_any_round_running():
            if self._until is None:
                self._hold.enter_context(_no_sleep())
            self._until = now + BREAK_SECONDS
        elif self._until is not None and now >= self._until:
            self.close()

    def close(self) -> None:
        self._until = None
        self._hold.close()


@contextmanager
def _no_sleep() -> Iterator[None]:
    """Windows ties this to the thread that asks."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            set_state = ctypes.windll.kernel32.SetThreadExecutionState
            set_state(ctypes.c_uint(ES_CONTINUOUS | ES_SYSTEM_REQUIRED))
            stack.callback(set_state, ctypes.c_uint(ES_CONTINUOUS))
        elif command := INHIBITORS.get(sys.platform):
            try:
                stack.enter_context(_quietly(command))
            except OSError as error:
                logger.info("Cannot keep this computer awake: %s", error)
        yield


def _quietly(command: list[str]) -> subprocess.Popen[bytes]:
    """Away from the terminal, where a refusal or a question for a password would show."""
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
