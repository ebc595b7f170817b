"""The site that is measured over HTTP: the real one, with views to compare its requests with."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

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
