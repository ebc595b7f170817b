"""Starts and stops the parts of one serving process, in order."""

import errno
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from threading import Timer

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse
from django.utils.translation import gettext as _

from league.live.hub import hub
from league.server import addresses
from league.server.listener import GRACE_SECONDS, Listener, bind, event_loop_in_thread
from league.server.listeners import Doors
from league.server.network import url_of
from league.server.workers import embedded_celery
from league.services.announcements import listening

# Ctrl-C, a service manager, a closed terminal, and Windows' Ctrl-Break.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
OPEN_FILES = 10_000


def claim_port(host: str, port: int) -> socket.socket:
    try:
        return bind(host, port)
    except (OSError, UnicodeError) as error:
        raise CommandError(_cannot_listen(host, port, error)) from error


def interrupt_on_stop_signals() -> None:
    """Makes every way of being asked to stop raise KeyboardInterrupt, as Ctrl-C does."""
    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, signal.default_int_handler)


@contextmanager
def serving(host: str, main: socket.socket) -> Iterator[Doors]:
    """Answers requests, and runs tasks unless Redis has workers for them, until the block ends."""
    # Importing this lists every static file, which `clubnight --help` has no need of.
    from league.config.asgi import application

    # Loads all views now, so that the first visitor does not wait for them.
    reverse("healthz")
    _allow_many_connections()
    with ExitStack() as stack:
        if not settings.REDIS_URL:
            stack.enter_context(embedded_celery())
        loop = stack.enter_context(event_loop_in_thread())
        doors = Doors(host, main, listen=lambda sock: Listener(sock, application, loop))
        stack.enter_context(closing(doors))
        stack.enter_context(closing(hub))
        stack.enter_context(listening(hub.announce))
        stack.enter_context(addresses.published(doors))
        doors.refresh()
        yield doors


def leave_stragglers_behind() -> None:
    """A request that outlasted its grace waits for ever on the closed loop, and Python on it."""
    last_resort = Timer(GRACE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def _allow_many_connections() -> None:
    """Each watcher holds a socket, and macOS allows a process 256 unless it asks for more."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        if now != resource.RLIM_INFINITY and now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _cannot_listen(host: str, port: int, error: OSError | UnicodeError) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        message = _(
            "Port %(port)s is already in use. If Clubnight is running in another window, open "
            "%(url)s. If not, choose another port, such as: clubnight serve --port %(other)s"
        )
    elif code == errno.EACCES:
        message = _("This computer does not let you use port %(port)s. Choose another with --port.")
    else:
        message = _(
            "Clubnight cannot listen on %(host)s. --host takes an address of this computer."
        )
    other = port + 1 if port < 65535 else addresses.DEFAULT_PORT
    return message % {"host": host, "port": port, "url": url_of(host, port), "other": other}
