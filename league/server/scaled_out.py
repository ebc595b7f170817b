"""Celery's own programs, for a site whose tasks go through Redis."""

from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.utils.translation import gettext as _

from league.config.celery import app
from league.server import database


def run_celery(*arguments: str) -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            _("This command needs REDIS_URL. Without Redis, clubnight serve does its work.")
        )
    database.migrate()
    connections.close_all()
    app.start(argv=["--quiet", *arguments])
