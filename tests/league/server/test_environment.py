import os
import sqlite3
import sys
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from league.config import environment
from league.config.environment import kept_secret_key, open_data_folder

READERS = {
    "CLUBNIGHT_URL": environment.public_url,
    "CLUBNIGHT_PHONE_ADDRESSES": environment.phone_addresses,
    "DATABASE_URL": lambda: environment.database(open_data_folder()),
    "REDIS_URL": environment.redis_url,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CLUBNIGHT_URL", "club.example.org"),
        ("CLUBNIGHT_URL", "https://example.org/club"),
        ("CLUBNIGHT_URL", "https://"),
        ("CLUBNIGHT_URL", "https://example.org:port"),
        ("CLUBNIGHT_PHONE_ADDRESSES", "wifi"),
        ("DATABASE_URL", "mysql://anna:hunter2@localhost/club"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "rediss://:hunter2@localhost?ssl_cert_reqs=perhaps"),
        ("REDIS_URL", "redis://:hunter2@localhost?ssl_cert_reqs=none"),
        ("REDIS_URL", "redis://:hunter2@localhost?socket_timeout=soon"),
    ],
)
def test_a_wrong_variable_is_named_and_its_value_is_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        READERS[name]()

    assert "hunter2" not in str(refusal.value)


def test_a_data_folder_that_cannot_be_made_is_named(monkeypatch, tmp_path):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("CLUBNIGHT_DATA", str(tmp_path / "a file"))

    with pytest.raises(ImproperlyConfigured, match=r"cannot keep its data in .*a file"):
        open_data_folder()


def test_the_secret_key_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    key = kept_secret_key(tmp_path)

    assert len(key) >= 50
    assert kept_secret_key(tmp_path) == key
    assert os.name == "nt" or (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_a_key_file_left_empty_by_a_crash_is_filled(tmp_path):
    (tmp_path / "secret_key").touch()

    assert len(kept_secret_key(tmp_path)) >= 50


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://a", 25), ("smtp+tls://a", 587), ("smtp+ssl://a", 465), ("smtp+tls://a:25", 25)],
)
def test_a_mail_server_has_its_schemes_usual_port(monkeypatch, url, port):
    monkeypatch.setenv("EMAIL_URL", url)
    monkeypatch.setenv("CLUBNIGHT_MAIL_FROM", "club@example.org")

    assert environment.mail()["EMAIL_PORT"] == port


def test_sqlite_is_told_to_sync_right_through_a_macs_drive(monkeypatch, tmp_path):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    chosen = environment.database(tmp_path)

    with closing(sqlite3.connect(chosen["NAME"])) as database:
        database.executescript(chosen["OPTIONS"]["init_command"])
        state = [database.execute(f"PRAGMA {x}").fetchone() for x in ("fullfsync", "synchronous")]

    assert state == [(1,), (2,)]


@pytest.mark.skipif(sys.platform != "linux", reason="only there does a variable move it")
def test_the_data_folder_is_the_platforms_own(monkeypatch, tmp_path):
    monkeypatch.delenv("CLUBNIGHT_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    assert open_data_folder() == tmp_path / "clubnight"
