"""`/healthz`, for monitors and load balancers."""

import time
from http import HTTPStatus

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from league.server import embedded
from league.tasks import HEARTBEAT_KEY

OK, LATE, DOWN = "ok", "late", "down"
MISSED_HEARTBEATS = 6


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """503 when this process cannot do its work. Late tasks are no reason to stop serving pages."""
    checks = {"database": _database(), **_tasks()}
    for name, thread in embedded.threads.items():
        checks[name] = OK if thread.is_alive() else DOWN
    worst = max(checks.values(), key=[OK, LATE, DOWN].index)
    status = HTTPStatus.SERVICE_UNAVAILABLE if worst == DOWN else HTTPStatus.OK
    return JsonResponse({"status": worst, "checks": checks}, status=status)


def _database() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return DOWN
    return OK


def _tasks() -> dict[str, str]:
    # The cache is in the same place as the broker: both in Redis, or both in this process.
    try:
        silence = time.time() - cache.get(HEARTBEAT_KEY, 0)
    except RedisError:
        return {"broker": DOWN, "tasks": LATE}
    on_time = silence < MISSED_HEARTBEATS * settings.HEARTBEAT_SECONDS
    return {"broker": OK, "tasks": OK if on_time else LATE}
