"""The Celery application. `league.config.workers` has its settings."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_postrun, task_prerun
from django.conf import settings
from django.db import close_old_connections

from league.config.workers import celery_settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")


def new_app() -> Celery:
    """An application consumes one choice of queues, so a second worker in a process needs one."""
    # Celery's Django fix-up would open a new database connection for every task.
    made = Celery("clubnight", include=["league.tasks"], fixups=[], set_as_current=False)
    made.add_defaults(lambda: celery_settings(settings.REDIS_URL, settings.REDIS_PREFIX))
    return made


app = new_app()
# Celery's current application is kept per thread, and requests and tasks run in many.
app.set_default()


@task_prerun.connect
@task_postrun.connect
def _drop_broken_connections(task: Any, **signal: object) -> None:
    """As Django does around a request."""
    if not task.request.is_eager:
        close_old_connections()
