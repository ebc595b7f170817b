import os
from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from league.config.workers import QUICK, SLOW
from league.server.workers import run_celery


def at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(_("Give a whole number of 1 or more."))
    return int(text)


class Command(BaseCommand):
    help = "Run background tasks for a site on Redis. Start as many workers as you need."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=at_least_one,
            default=4,
            help="how many tasks run at once (default: %(default)s)",
        )
        parser.add_argument(
            "--queue", choices=[QUICK, SLOW], help="only deadlines (quick), or only the rest (slow)"
        )

    def handle(self, *args: Any, concurrency: int, queue: str | None, **options: Any) -> None:
        # Threads work on every system, and a worker that is killed leaves no children behind.
        run_celery(
            "worker",
            "--pool=threads",
            f"--concurrency={concurrency}",
            f"--queues={queue or f'{QUICK},{SLOW}'}",
            f"--hostname=worker-{os.getpid()}@%h",
            "--without-gossip",
            "--without-heartbeat",
            "--without-mingle",
        )
