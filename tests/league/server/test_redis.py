"""The cache and the broker, with a Redis that is missing, shared, or behind TLS."""

import socket
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

from league.config import environment, outages
from league.config.cache import ForgivingRedisCache
from league.config.workers import celery_settings
from tests.support.machine import OwnRedis


def fail():
    raise RedisError("Timeout reading from socket")


def test_after_a_failure_nobody_tries_until_the_rest_is_over(monkeypatch, caplog):
    breaker = outages.Breaker()
    monkeypatch.setattr(outages, "monotonic", lambda: now)

    now = 100
    assert breaker.attempt(fail, "without") == "without"
    now += outages.REST_SECONDS - 1
    assert breaker.attempt(lambda: "with", "without") == "without"
    now += 1
    assert [breaker.attempt(lambda: "with", "without") for _ in range(2)] == ["with", "with"]
    assert caplog.text.count("Timeout reading from socket") == 1


def test_while_one_caller_tries_again_the_others_do_not_wait(monkeypatch):
    breaker, trying, answer = outages.Breaker(), Event(), Event()
    monkeypatch.setattr(outages, "monotonic", lambda: now)
    now = 100
    breaker.attempt(fail, None)
    now += outages.REST_SECONDS

    with ThreadPoolExecutor() as pool:
        first = pool.submit(breaker.attempt, lambda: trying.set() or answer.wait(), False)
        assert trying.wait(60)
        second = breaker.attempt(lambda: True, False)
        answer.set()

    assert (first.result(), second) == (True, False)


@pytest.fixture(scope="module")
def tls_port(certificate, tmp_path_factory):
    """Of a Redis whose self-signed certificate is for 127.0.0.1, and not for localhost."""
    server = OwnRedis(tmp_path_factory.mktemp("redis"))
    files = ("--tls-cert-file", certificate[0], "--tls-key-file", certificate[1])
    server.start("--port", 0, "--tls-port", server.port, "--tls-auth-clients", "no", *files)
    yield server.port
    server.process.kill()


def broker_connects(url):
    chosen = celery_settings(url, "clubnight")
    options = chosen["broker_transport_options"]
    try:
        with Connection(chosen["broker_url"], transport_options=options) as connection:
            return connection.default_channel.client.ping()
    except OperationalError:
        return False


@pytest.mark.core
@pytest.mark.slow
@pytest.mark.parametrize(
    ("host", "options", "connects"),
    [
        ("127.0.0.1", "", False),
        ("127.0.0.1", "?ssl_ca_certs={ours}", True),
        ("127.0.0.1", "?ssl_ca_certs={ours}&ssl_cert_reqs=CERT_REQUIRED", True),
        ("localhost", "?ssl_ca_certs={ours}", False),
        ("localhost", "?ssl_ca_certs={ours}&ssl_check_hostname=no", True),
        ("localhost", "?ssl_cert_reqs=none", True),
        ("localhost", "?ssl_cert_reqs=CERT_NONE", True),
    ],
)
def test_the_broker_and_the_cache_trust_the_same_certificates(
    monkeypatch, tls_port, certificate, host, options, connects
):
    given = f"rediss://{host}:{tls_port}/0{options.format(ours=certificate[0])}"
    monkeypatch.setenv("REDIS_URL", given)
    url = environment.redis_url()
    cache = ForgivingRedisCache(url, {})

    cache.set("count", 1)

    assert (cache.has_key("count"), broker_connects(url)) == (connects, connects)


def test_without_redis_the_cache_is_merely_empty():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # bound but not listening, so it refuses
        cache = ForgivingRedisCache(f"redis://127.0.0.1:{ours.getsockname()[1]}", {})

        assert cache.get_or_set("standings", "rebuilt") == "rebuilt"
        assert cache.incr("requests") == 1
        assert cache.set_many({"table": 1}) == ["table"]
        assert (cache.get_many(["table"]), cache.has_key("table")) == ({}, False)
        assert (cache.touch("table"), cache.delete("table")) == (False, False)
        assert cache.delete_many(["table"]) is None


def test_clearing_the_cache_leaves_other_keys_in_redis(redis_env):
    url, prefix = redis_env["REDIS_URL"], redis_env["CLUBNIGHT_REDIS_PREFIX"]
    ours, theirs = (ForgivingRedisCache(url, {"KEY_PREFIX": f"{prefix}{end}"}) for end in "ab")
    ours.set("key", 1)
    theirs.set("key", 2)

    ours.clear()

    assert (ours.get("key"), theirs.get("key")) == (None, 2)
