"""Where the site can be reached, for the pages and commands that tell people."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings

from league.server.listeners import SiteListeners, lan_addresses, url_of

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

_listeners: SiteListeners | None = None


def site_url() -> str:
    """The public address, else where `serve` last ran on this data folder. It ends in a slash."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}/"
    try:
        return _last_address_file().read_text(encoding="utf-8")
    except FileNotFoundError:
        return url_of(DEFAULT_HOST, DEFAULT_PORT)


def phone_addresses() -> list[str]:
    """The URLs for phones, the likeliest first, whether or not they are allowed in yet."""
    if settings.PUBLIC_URL:
        return [site_url()]
    port = _listeners.port if _listeners else DEFAULT_PORT
    return _open_to_phones() or [url_of(address, port) for address in lan_addresses()]


def phones_can_connect() -> bool:
    return bool(settings.PUBLIC_URL or _open_to_phones())


@contextmanager
def published(listeners: SiteListeners) -> Iterator[None]:
    """Makes the functions above answer for these listeners."""
    global _listeners
    _last_address_file().write_text(listeners.url, encoding="utf-8")
    _listeners = listeners
    try:
        yield
    finally:
        _listeners = None


def _open_to_phones() -> list[str]:
    if _listeners is None:
        return []
    # The page that follows the switch must not show the state from before it.
    _listeners.refresh()
    return _listeners.phone_urls


def _last_address_file() -> Path:
    return Path(settings.DATA_FOLDER, "address")
