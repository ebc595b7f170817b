import logging
import time
import webbrowser
from argparse import ArgumentTypeError
from contextlib import suppress
from threading import Thread
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from league.management.progress_bar import progress_bar
from league.server import database, running
from league.server.addresses import DEFAULT_HOST, DEFAULT_PORT, site_url
from league.server.listeners import SiteListeners
from league.server.running import (
    claim_port,
    interrupt_on_stop_signals,
    leave_stragglers_behind,
    serving,
)
from league.services.site import setup_token

logger = logging.getLogger(__name__)

WATCH_SECONDS = 1


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(_("A port is a number from 0 to 65535."))
    return int(text)


class Command(BaseCommand):
    help = "Start Clubnight. It makes or updates its database, and prints the address to open."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default=DEFAULT_HOST,
            help="the address to listen on, or 0.0.0.0 for all (default: this computer only)",
        )
        parser.add_argument(
            "--port",
            type=port_number,
            default=DEFAULT_PORT,
            help="the port to listen on, or 0 for any free one (default: %(default)s)",
        )
        parser.add_argument("--demo", action="store_true", help="add an invented club to try out")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        interrupt_on_stop_signals()
        with suppress(KeyboardInterrupt), claim_port(host, port) as sock, database.being_served():
            if demo:
                self._add_demo_club()
            token = setup_token()
            with serving(host, sock) as listeners:
                self._welcome(token, open_browser=options["open"])
                self._watch(listeners)
        self.stdout.write(_("Clubnight has stopped."))
        leave_stragglers_behind()

    def _add_demo_club(self) -> None:
        from league.services.demo import create_demo_club

        self.stdout.write(_("Preparing the demo club..."))
        with progress_bar(self) as progress:
            create_demo_club(progress=progress)

    def _welcome(self, token: str | None, *, open_browser: bool) -> None:
        url = site_url()
        setup_link = f"{url}setup/{token}/" if token else None
        self.stdout.write(running.welcome(url, setup_link))
        if open_browser:
            # Some browsers' launchers return only when the browser closes.
            Thread(target=webbrowser.open, args=[setup_link or url], daemon=True).start()

    def _watch(self, listeners: SiteListeners) -> None:
        """Until interrupted, follows the "Allow phones" switch and announces each change."""
        announced: list[str] = []
        while True:
            if listeners.phone_urls != announced:
                announced = listeners.phone_urls
                self.stdout.write(running.phones(announced))
            time.sleep(WATCH_SECONDS)
            try:
                listeners.refresh()
            except DatabaseError as error:
                logger.warning("Cannot read the site's settings: %s", error)
                connection.close()
