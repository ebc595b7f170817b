"""Keeps the site listening where `--host` and the owner's "Allow phones" switch say it should."""

import asyncio
import logging
import os
import re
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from ipaddress import IPv4Address, ip_address
from threading import Lock, Thread

import ifaddr
import uvicorn
from django.conf import settings

from league.models import SiteSettings
from league.server.asgi import Application

# Virtual machines, containers and VPNs have addresses too, but no phone in the hall is on them.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|docker|tap|tun|utun|veth|virbr|wg|zt)|hyper-v|tailscale|vbox|virtualbox|vmnet|vpn",
    re.IGNORECASE,
)
GRACE_SECONDS = 5
# Longer than a proxy's (Caddy's is two minutes), or it would send a request just as we hang up.
KEEP_ALIVE_SECONDS = 130
# To Django, ".20" is any host that ends so. No domain ends in a number, so none can pose as these.
ANY_IPV4_ADDRESS = [f".{number}" for number in range(256)]
logger = logging.getLogger(__name__)


def lan_addresses() -> list[str]:
    """The IPv4 addresses that other devices may reach, the likeliest first."""
    if settings.PHONE_ADDRESSES:
        return list(settings.PHONE_ADDRESSES)
    found = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    usable = [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return list(dict.fromkeys(usable))


def url_host(host: str) -> str:
    """The host as a URL or a Host header spells it."""
    return f"[{host}]" if ":" in host else host


def url_of(host: str, port: int) -> str:
    return f"http://{url_host(host)}:{port}/"


def bind(host: str, port: int) -> socket.socket:
    """A listening socket. Visitors wait in its queue until a Listener takes it."""
    # asyncio turns off Nagle's 40 ms delay only for sockets that name TCP as their protocol.
    choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, proto=socket.IPPROTO_TCP)
    family, kind, protocol, _name, address = min(choices, key=lambda c: c[0] != socket.AF_INET)
    sock = socket.socket(family, kind, protocol)
    try:
        # Allows a quick restart. On Windows it would allow two servers on one port.
        if os.name != "nt":
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            sock.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        sock.bind(address)
        sock.listen()
    except OSError:
        sock.close()
        raise
    return sock


@contextmanager
def event_loop_in_thread() -> Iterator[asyncio.AbstractEventLoop]:
    """The loop that all listeners share. Off the main thread, uvicorn leaves signals alone."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, name="http", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Listener:
    def __init__(
        self, sock: socket.socket, application: Application, loop: asyncio.AbstractEventLoop
    ) -> None:
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        self._socket = sock
        self._server = uvicorn.Server(config)
        self._serving = asyncio.run_coroutine_threadsafe(self._server.serve([sock]), loop)

    @property
    def is_open(self) -> bool:
        return self._socket.fileno() != -1 and not self._serving.done()

    def close(self) -> None:
        """Returns when nobody new can connect. Requests under way still get their answers."""
        self._server.should_exit = True
        deadline = time.monotonic() + GRACE_SECONDS
        while self.is_open and time.monotonic() < deadline:
            time.sleep(0.01)

    def wait_for_requests(self) -> None:
        wait([self._serving], timeout=GRACE_SECONDS + 1)


class SiteListeners:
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
        hosts = [*self._fixed_hosts, *map(url_host, addresses)]
        # In a container, phones ask for the address of the computer around it, which we can't see.
        if self._everywhere and not (settings.PUBLIC_URL or settings.PHONE_ADDRESSES):
            hosts += ANY_IPV4_ADDRESS
        # Django reads this list at every request, and its CSRF check trusts a request's own host.
        settings.ALLOWED_HOSTS[:] = hosts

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
