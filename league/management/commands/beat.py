from typing import Any

from django.core.management.base import BaseCommand

from league.server.workers import run_celery


class Command(BaseCommand):
    help = "Queue the regular tasks for a site on Redis. Start exactly one."

    def handle(self, *args: Any, **options: Any) -> None:
        run_celery("beat")
