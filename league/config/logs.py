"""Log lines, plain or as JSON, that hold no secret links."""

import json
import logging
from datetime import UTC, datetime
from typing import Any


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
    console = {"class": "logging.StreamHandler", "formatter": "line", "filters": ["routes"]}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "filters": {"routes": {"()": RoutesForPaths}},
        "formatters": {"line": {"()": JsonLines} if as_json else plain},
        "handlers": {"console": console},
        "root": {"handlers": ["console"], "level": level},
        "loggers": {
            # A visitor's typing mistake is no news for the organiser's console.
            "django": {"handlers": [], "level": "WARNING" if level == "INFO" else "ERROR"},
            "django.security.DisallowedHost": {"level": "CRITICAL"},
        },
    }
