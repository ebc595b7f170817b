"""`/healthz`, for monitors and load balancers."""

import time
from http import HTTPStatus

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.db.models import Min
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from league.config.workers import HEARTBEAT_SECONDS
from league.models import PlayState
from league.server import workers
from league.services.announcements import redis
from league.tasks import HEARTBEAT_KEY

OK, LATE, DOWN = "ok", "late", "down"
MISSED_HEARTBEATS = 6
CLOCKS_LATE_SECONDS = 5


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """503 when a part is down, even one that pages can do without. Late tasks give 200."""
    checks = {"database": _database(), "broker": _broker(), "tasks": _tasks()}
    late_by = _clocks_late_by() if checks["database"] == OK else None
    checks["clocks"] = OK if late_by is not None and late_by < CLOCKS_LATE_SECONDS else LATE
    for name, thread in workers.threads.items():
        checks[name] = OK if thread.is_alive() else DOWN
    worst = max(checks.values(), key=[OK, LATE, DOWN].index)
    status = HTTPStatus.SERVICE_UNAVAILABLE if worst == DOWN else HTTPStatus.OK
    return JsonResponse(
        {"status": worst, "checks": checks, "clocks_late_seconds": late_by}, status=status
    )


def _database() -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except DatabaseError:
        return DOWN
    return OK


def _broker() -> str:
    try:
        return OK if not settings.REDIS_URL or redis().ping() else DOWN
    except RedisError:
        return DOWN


def _tasks() -> str:
    silence = time.time() - cache.get(HEARTBEAT_KEY, 0)
    return OK if silence < MISSED_HEARTBEATS * HEARTBEAT_SECONDS else LATE


def _clocks_late_by() -> float:
    """How long the most overdue turn has been waiting for its timeout, in seconds."""
    running = PlayState.objects.filter(status=PlayState.Status.RUNNING)
    earliest = running.aggregate(at=Min("deadline"))["at"]
    return max(0.0, round((timezone.now() - earliest).total_seconds(), 3)) if earliest else 0.0
