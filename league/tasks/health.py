import time

from django.core.cache import cache

from league.config.celery import app

HEARTBEAT_KEY = "heartbeat"


@app.task(name="league.tasks.heartbeat")
def heartbeat() -> None:
    """Shows the health check that beat, the broker and a worker are all doing their part."""
    cache.set(HEARTBEAT_KEY, time.time(), timeout=None)
