"""The site that is measured over HTTP: the real one, with views to compare its requests with."""

import secrets
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from benchmarks.client import Request, send
from tests.support.server import Server

# The baseline of every rate: it passes all middleware, and reads nothing.
BARE_VIEW = Request("GET", "/bare/")


@contextmanager
def new_server(env: dict[str, str] | None = None) -> Iterator[Server]:
    """Not yet started, on a data folder that is removed afterwards."""
    ours = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.settings",
        "PYTHONPATH": str(Path(__file__).resolve().parent.parent),
    }
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Server(Path(folder, "data"), env=ours | (env or {}))) as server,
    ):
        yield server


async def server_cpu_seconds(port: int) -> float:
    return float(await send(port, Request("GET", "/cpu/")))


def memory_and_threads(pid: int) -> tuple[float, int]:
    """Megabytes in use, and the number of threads. On Linux."""
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    fields = dict(line.split(":", 1) for line in lines)
    return int(fields["VmRSS"].split()[0]) / 1024, int(fields["Threads"])


def add_scaling_options(parser: ArgumentParser) -> None:
    parser.add_argument("--postgres")
    parser.add_argument("--redis")


@contextmanager
def scaled_out(postgres: str, redis_url: str) -> Iterator[dict[str, str]]:
    name = f"clubnight_benchmark_{secrets.token_hex(4)}"
    with psycopg.connect(postgres, autocommit=True) as server, redis.from_url(redis_url) as keys:
        server.execute(f"CREATE DATABASE {name}")
        try:
            database = urlsplit(postgres)._replace(path=f"/{name}").geturl()
            yield {"DATABASE_URL": database, "REDIS_URL": redis_url, "CLUBNIGHT_REDIS_PREFIX": name}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
            for key in keys.scan_iter(f"{name}*"):
                keys.delete(key)
