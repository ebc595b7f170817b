"""Reads the settings that come from the environment and the data folder, and names a wrong one."""

import os
import secrets
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def flag(name: str) -> bool:
    return os.environ.get(name, "").lower() in {"1", "true", "yes", "on"}


def choice(name: str, default: str, *others: str) -> str:
    chosen = os.environ.get(name, "").strip().lower() or default
    if chosen not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of: {', '.join((default, *others))}")
    return chosen


def whole_number(name: str, default: int) -> int:
    given = os.environ.get(name, "").strip() or str(default)
    if not given.isdecimal() or int(given) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number, like {default}")
    return int(given)


def public_url() -> str:
    """CLUBNIGHT_URL with no closing slash, or "" when the site has no public address."""
    example = "https://club.example.org"
    url = _url("CLUBNIGHT_URL", ("http", "https"), example).rstrip("/")
    parts = urlsplit(url)
    if url and (not parts.hostname or parts.path or parts.query or parts.username):
        raise ImproperlyConfigured(f"CLUBNIGHT_URL must be a host with no path, like {example}")
    return url.lower()


def phone_addresses() -> list[str]:
    """The addresses that the operator chose for phones, in place of those that are found."""
    chosen = os.environ.get("CLUBNIGHT_PHONE_ADDRESSES", "").replace(",", " ").split()
    try:
        return [str(IPv4Address(address)) for address in chosen]
    except ValueError as error:
        raise ImproperlyConfigured(
            "CLUBNIGHT_PHONE_ADDRESSES must list this computer's addresses, like 192.168.1.20"
        ) from error


def redis_url() -> str:
    """In a spelling that Celery and the cache read alike."""
    url = _url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")
    if urlsplit(url).scheme == "rediss":
        address, _mark, query = url.partition("?")
        url = f"{address}?{urlencode(_verifying(dict(parse_qsl(query))))}"
    if url:
        _check_redis_options(url)
    return url


def _verifying(options: dict[str, str]) -> dict[str, str]:
    """Left to itself, Celery takes any certificate. Only it knows the spelling `CERT_NONE`."""
    needs = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if needs not in ("required", "optional", "none"):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required or none")
    any_name = options.get("ssl_check_hostname", "").lower() in ("0", "f", "false", "n", "no")
    checks_name = "false" if any_name or needs == "none" else "true"
    return options | {"ssl_cert_reqs": needs, "ssl_check_hostname": checks_name}


def _check_redis_options(url: str) -> None:
    """A wrong one would otherwise fail every request. This does not connect yet."""
    from redis import ConnectionPool, RedisError  # slow to import, and most sites have no Redis

    try:
        ConnectionPool.from_url(url).make_connection()
    except (RedisError, TypeError, ValueError) as error:
        raise ImproperlyConfigured(f"REDIS_URL has an option that can't be used: {error}") from None


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings. Without EMAIL_URL, mail goes nowhere."""
    example = "smtp+tls://user:password@mail.example.org:587"
    url = _url("EMAIL_URL", tuple(MAIL_PORTS), example)
    sender = os.environ.get("CLUBNIGHT_MAIL_FROM", "").strip()
    if url and "@" not in sender:
        raise ImproperlyConfigured("With EMAIL_URL, CLUBNIGHT_MAIL_FROM must be an email address")
    config: dict[str, Any] = environ.Env.email_url_config(url or "dummymail://")
    config["EMAIL_PORT"] = config["EMAIL_PORT"] or MAIL_PORTS.get(urlsplit(url).scheme)
    return config | {"DEFAULT_FROM_EMAIL": sender or "clubnight@localhost", "EMAIL_TIMEOUT": 20}


def database(data_folder: Path) -> dict[str, Any]:
    """PostgreSQL when DATABASE_URL is set, else SQLite in the data folder."""
    url = _url("DATABASE_URL", ("postgres", "postgresql"), "postgres://user@localhost/clubnight")
    if url:
        return {**environ.Env.db_url_config(url), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder / "clubnight.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that starts as a reader fails at once if it cannot become the writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Without `fullfsync`, macOS leaves what was synced in the drive's own cache.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def _url(name: str, schemes: tuple[str, ...], example: str) -> str:
    url = os.environ.get(name, "").strip()
    try:
        parts = urlsplit(url)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if url and not valid:
        # The value may hold a password, so it is not repeated.
        raise ImproperlyConfigured(f"{name} must be an address like {example}")
    return url


def open_data_folder() -> Path:
    """The folder that CLUBNIGHT_DATA names, or the platform's own. It is made if it is missing."""
    chosen = os.environ.get("CLUBNIGHT_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("clubnight", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder.resolve()


def kept_secret_key(folder: Path) -> str:
    """The key that signs logins. It is made once, so that a restart signs nobody out."""
    path = folder / "secret_key"
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            with path.open("a", encoding="ascii") as file:
                file.write(secrets.token_urlsafe(48) + "\n")
        # Processes that start at once may each append a line. They all use the first.
        return path.read_text(encoding="utf-8", errors="replace").splitlines()[0]
    except OSError as error:
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Clubnight cannot keep its data in {folder}: {error.strerror}. "
        "Set CLUBNIGHT_DATA to a folder that you can write to."
    )
