"""Starts and stops the parts of one serving process in order, and tells the organiser so."""

import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from io import StringIO
from threading import Timer

import segno
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import supports_color
from django.urls import reverse
from django.utils.translation import gettext as _

from league.live.hub import hub
from league.server import addresses
from league.server.awake import awake_during_rounds
from league.server.listeners import (
    GRACE_SECONDS,
    Listener,
    SiteListeners,
    bind,
    event_loop_in_thread,
    url_of,
)
from league.server.workers import embedded_celery
from league.services.announcements import listening

# Ctrl-C, a service manager, a closed terminal, and Windows' Ctrl-Break.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
OPEN_FILES = 10_000
OBJECTS_BETWEEN_COLLECTIONS = 10_000
THREAD_SWITCH_SECONDS = 0.0002
WHITE_ON_BLACK, RESET = "\x1b[97;40m", "\x1b[0m"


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
def serving(host: str, main: socket.socket) -> Iterator[SiteListeners]:
    """Answers requests, and runs tasks unless Redis has workers for them, until the block ends."""
    # Importing this lists every static file, which `clubnight --help` has no need of.
    from league.config.asgi import application

    # Loads all views now, so that the first visitor does not wait for them.
    reverse("healthz")
    _allow_many_connections()
    keep_pauses_short()
    with ExitStack() as stack:
        if not settings.REDIS_URL:
            stack.enter_context(embedded_celery())
        loop = stack.enter_context(event_loop_in_thread())
        listeners = SiteListeners(host, main, listen=lambda sock: Listener(sock, application, loop))
        stack.enter_context(closing(listeners))
        stack.enter_context(closing(hub))
        stack.enter_context(listening(hub.announce))
        stack.enter_context(addresses.published(listeners))
        stack.enter_context(awake_during_rounds())
        listeners.refresh()
        yield listeners


def leave_stragglers_behind() -> None:
    """A request that outlasted its grace waits for ever on the closed loop, and Python on it."""
    last_resort = Timer(GRACE_SECONDS, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


def keep_pauses_short() -> None:
    """While the garbage collector or one busy thread has the interpreter, a write stands still."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)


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


def welcome(url: str, setup_link: str | None) -> str:
    lines = [
        _("Clubnight is running at %(url)s") % {"url": url},
        _("Your data is in %(folder)s") % {"folder": settings.DATA_FOLDER},
    ]
    if setup_link:
        invitation = _(
            "To set up your club, open this link. It works once, so keep it to yourself:"
        )
        lines += ["", invitation, f"  {setup_link}"]
    return "\n".join([*lines, "", _("Keep this window open. Press Ctrl-C to stop.")])


def phones(urls: list[str]) -> str:
    if not urls:
        return "\n" + _("Phones can no longer connect.")
    first, *others = urls
    lines = ["", _("Phones on the same wifi can open %(url)s") % {"url": first}, *_qr_code(first)]
    lines += [_("If that does not work, try %(url)s") % {"url": url} for url in others]
    return "\n".join(lines)


def _qr_code(url: str) -> list[str]:
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    rows = drawing.getvalue().splitlines()
    # The blocks are the code's light squares, so a light window would show it as a negative.
    return [f"{WHITE_ON_BLACK}{row}{RESET}" for row in rows] if supports_color() else rows
