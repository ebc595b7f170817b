"""Celery's tasks, a module per subject. `league.config.workers` lists the regular ones."""

from league.tasks import backups, online, ratings
from league.tasks.health import HEARTBEAT_KEY, heartbeat

__all__ = ["HEARTBEAT_KEY", "backups", "heartbeat", "online", "ratings"]
