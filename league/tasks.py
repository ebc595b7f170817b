"""Celery's tasks. CELERY_BEAT_SCHEDULE in the settings lists the regular ones."""

import time

from django.core.cache import cache

from league.config.celery import app

HEARTBEAT_KEY = "heartbeat"


@app.task
def heartbeat() -> None:
    """Shows the health check that beat, the broker and a worker are all doing their part."""
    cache.set(HEARTBEAT_KEY, time.time(), timeout=None)
