"""One uvicorn server on one socket, which can be opened and closed while others carry on."""

import asyncio
import os
import socket
import time
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from threading import Thread

import uvicorn

from league.server.router import Application

GRACE_SECONDS = 5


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
