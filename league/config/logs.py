"""Log lines, plain or as JSON, that hold no secret links and nothing that needs no attention."""

import json
import logging
from asyncio import CancelledError
from datetime import UTC, datetime
from threading import Lock
from traceback import walk_tb
from typing import Any

REPEAT_SECONDS = 60


class RoutesForPaths(logging.Filter):
    """A path may be a secret, as an invitation's is. Its route, `join/<secret>/`, is not."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if path := getattr(request, "path", None):
            match = getattr(request, "resolver_match", None)
            route = f"/{match.route}" if match else "(no route)"
            escaped = path.encode("unicode_escape").decode()  # as Django logs it
            record.msg = record.getMessage().replace(escaped, route).replace(path, route)
            record.args = ()
        return True


class NoHangUps(logging.Filter):
    """Phones leave the wifi in mid-request all evening, and stopping the site cuts others off."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name not in ("asyncio", "uvicorn.error"):
            return True
        error = record.exc_info[1] if record.exc_info else None
        is_about_one = str(record.msg).startswith(("socket.send() raised", "Cancel %s running"))
        return not (is_about_one or isinstance(error, ConnectionError | CancelledError))


class NoRepeats(logging.Filter):
    """Says a thing once a minute. A fault that every phone meets would bury all other lines."""

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[object, float] = {}
        self._lock = Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        since, subject = record.created - REPEAT_SECONDS, _subject(record)
        with self._lock:
            self._said_at = {said: at for said, at in self._said_at.items() if at > since}
            if subject in self._said_at:
                return False
            self._said_at[subject] = record.created
        return True


def _subject(record: logging.LogRecord) -> object:
    """A fault is known by where it was raised, since its message may name a task's own id."""
    if record.exc_info and record.exc_info[0]:
        kind, _error, traceback = record.exc_info
        return record.name, kind, tuple((frame.f_code, line) for frame, line in walk_tb(traceback))
    return record.name, record.getMessage()


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def logging_config(*, as_json: bool, level: str) -> dict[str, Any]:
    plain = {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    says_all = level == "INFO"
    filters = ["routes"] if says_all else ["routes", "hang-ups", "repeats"]
    # What a visitor does wrong is no news for the organiser: a mistyped address, an expired form,
    # https on a plain port, another site's name.
    refusals = "WARNING" if says_all else "ERROR"
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {
            "routes": {"()": RoutesForPaths},
            "hang-ups": {"()": NoHangUps},
            "repeats": {"()": NoRepeats},
        },
        "formatters": {"line": {"()": JsonLines} if as_json else plain},
        "handlers": {
            "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": filters}
        },
        "root": {"handlers": ["console"], "level": level},
        "loggers": {
            "django": {"handlers": [], "level": refusals},
            # Django logs some of these refusals as errors, with a traceback.
            "django.security": {"level": "WARNING" if says_all else "CRITICAL"},
            "uvicorn.error": {"level": refusals},
        },
    }
