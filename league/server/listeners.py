"""Keeps the site listening where `--host` and the owner's "Allow phones" switch say it should."""

import logging
import socket
from collections.abc import Callable
from ipaddress import ip_address
from threading import Lock

from django.conf import settings

from league.models import SiteSettings
from league.server.listener import Listener, bind
from league.server.network import lan_addresses, url_host, url_of

logger = logging.getLogger(__name__)


class Doors:
    """The listeners of one `clubnight serve`: the main one, and one for each address for phones."""

    def __init__(
        self, host: str, main: socket.socket, listen: Callable[[socket.socket], Listener]
    ) -> None:
        self._address, self.port = main.getsockname()[:2]
        self._everywhere = ip_address(self._address).is_unspecified
        self._host = "127.0.0.1" if self._everywhere else host
        self._fixed_hosts = [*settings.ALLOWED_HOSTS, url_host(self._host)]
        self._listen = listen
        self._lock = Lock()
        self._closed = False
        self._refused: set[str] = set()
        self.phone_urls: list[str] = []
        self._allow_hosts([])
        self._listeners = {self._address: listen(main)}

    @property
    def url(self) -> str:
        """The site's address on this computer."""
        return url_of(self._host, self.port)

    def refresh(self) -> None:
        """Follows the switch and the network, which changes when a laptop joins another wifi."""
        with self._lock:
            if self._closed:
                return
            wanted = self._addresses_for_phones()
            self._allow_hosts(wanted)
            self._listen_on({self._address} if self._everywhere else {self._address, *wanted})
            self.phone_urls = [
                url_of(address, self.port)
                for address in wanted
                if self._everywhere or address in self._listeners
            ]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            listeners = list(self._listeners.values())
            self._listen_on(set())
        for listener in listeners:
            listener.wait_for_requests()

    def _addresses_for_phones(self) -> list[str]:
        if self._everywhere:
            return lan_addresses()
        if not ip_address(self._address).is_loopback:
            return [self._address]
        # A site with a public address is reached through its proxy, which no owner may bypass.
        if not settings.PUBLIC_URL and SiteSettings.load().allow_phones:
            return lan_addresses()
        return []

    def _allow_hosts(self, addresses: list[str]) -> None:
        # Django reads this list at every request, and its CSRF check trusts a request's own host.
        settings.ALLOWED_HOSTS[:] = [*self._fixed_hosts, *map(url_host, addresses)]

    def _listen_on(self, addresses: set[str]) -> None:
        for address, listener in list(self._listeners.items()):
            if address not in addresses or not listener.is_open:
                self._listeners.pop(address).close()
        self._refused &= addresses
        for address in addresses - self._listeners.keys():
            self._open(address)

    def _open(self, address: str) -> None:
        try:
            self._listeners[address] = self._listen(bind(address, self.port))
        except OSError as error:
            if address not in self._refused:
                logger.warning("Cannot listen on %s: %s", url_of(address, self.port), error)
            self._refused.add(address)
