"""Fixtures for real servers, a browser, PostgreSQL and Redis.

A test skips, and says why, on a machine that lacks what it needs. In CI it fails instead.
"""

import gc
import os
import secrets
import shutil
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg
import pytest
import redis
from filelock import FileLock

from tests.support.server import Process, Server, free_port

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "migrated_database" in item.fixturenames:
            item.add_marker("serves")
        elif "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db"):
            item.add_marker("database")


def pytest_configure():
    """Gives the calls of a test one large block of memory.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps one each time that a call crosses
    the end of a block. Under pytest, Django does so a thousand times in a request. A frame that
    asks for 256 kB gets a block of twice that, and leaves the rest to the calls that it makes.
    """
    calls_each_test = pytest.CallInfo.from_call.__func__
    calls_each_test.__code__ = calls_each_test.__code__.replace(co_stacksize=2**15)


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so it need not be searched for cycles again.


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """A SQLite file with tables and no data, made once for all of a run's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "migrated"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            Server(folder.with_suffix(".new")).run("migrate", "--skip-checks")
            folder.with_suffix(".new").rename(folder)
    return folder / "clubnight.sqlite3"


def _servers(tmp_path_factory, migrated_database):
    with ExitStack() as stack:

        def new(*, empty=False, **options):
            data = tmp_path_factory.mktemp("site") / "data"
            if not empty:
                data.mkdir()
                shutil.copy(migrated_database, data)
            return stack.enter_context(closing(Server(data, **options)))

        yield new


@pytest.fixture
def new_server(tmp_path_factory, migrated_database):
    """`new_server(empty=False, env={})` gives a Server that is not started, and cleans up after."""
    yield from _servers(tmp_path_factory, migrated_database)


@pytest.fixture(scope="module")
def new_module_server(tmp_path_factory, migrated_database):
    """As `new_server`, for a fixture that all tests of a file share."""
    yield from _servers(tmp_path_factory, migrated_database)


@pytest.fixture
def server(new_server):
    """A running site that has no owner yet."""
    running = new_server().start()
    yield running
    print(running.output)  # Shown only if the test fails.


@pytest.fixture(scope="session")
def chromium_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None) or missing(
        "needs a browser: put chromium on PATH"
    )


@pytest.fixture
def postgres_url():
    """A new, empty database, on DATABASE_URL's server or else on this machine's."""
    server = os.environ.get("DATABASE_URL") or "postgresql://postgres@127.0.0.1/postgres"
    name = f"clubnight_test_{secrets.token_hex(4)}"
    try:
        connection = psycopg.connect(server, autocommit=True, connect_timeout=5)
        connection.execute(f"CREATE DATABASE {name}")
    except psycopg.Error:
        missing("needs PostgreSQL: set DATABASE_URL to a user who may create databases")
    with connection:
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_env():
    """The variables that put a site on Redis, under a key prefix of its own."""
    url = os.environ.get("REDIS_URL") or "redis://127.0.0.1:6379/0"
    prefix = f"clubnight_test_{secrets.token_hex(4)}"
    with redis.Redis.from_url(url, socket_connect_timeout=5) as client:
        try:
            client.ping()
        except redis.RedisError:
            missing("needs Redis: start one on this machine, or set REDIS_URL")
        yield {"REDIS_URL": url, "CLUBNIGHT_REDIS_PREFIX": prefix}
        for key in client.scan_iter(f"{prefix}*"):
            client.delete(key)


def program(name):
    """Its path. Debian keeps servers in /usr/sbin, which is on root's PATH only."""
    folders = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    return shutil.which(name, path=folders) or missing(f"needs {name} on PATH")


class OwnRedis:
    """A Redis that a test may pause, fill or kill."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self, *options):
        usual = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        command = [program("redis-server"), *usual, *map(str, options)]
        self.process = Process(command, cwd=self.folder)
        self.process.wait_for("Ready to accept connections")


@pytest.fixture
def own_redis(tmp_path):
    server = OwnRedis(tmp_path)
    server.start()
    yield server
    server.process.kill()


@pytest.fixture(scope="session")
def certificate(tmp_path_factory):
    """The files of a self-signed certificate for club.example.org and 127.0.0.1, and of its key."""
    folder = tmp_path_factory.mktemp("certificate")
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2"
        " -subj /CN=club.example.org -addext subjectAltName=DNS:club.example.org,IP:127.0.0.1"
        " -out fullchain.pem -keyout privkey.pem"
    )
    command = [program("openssl"), *request.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
