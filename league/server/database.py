"""Brings the database up to date before it is used, and says when it can't be used."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock, Timeout

from league.services.migrating import apply_migrations

ADVISORY_LOCK = int.from_bytes(b"clubnite")
POSTGRESQL_DISK_FULL = "53100"


def migrate() -> None:
    """Applies the migrations that are missing. Any number of processes may call it at once."""
    with _one_process_at_a_time():
        if _is_behind():
            if connection.vendor == "sqlite" and _holds_tables():
                _back_up()
            apply_migrations()


def prepare_for_command() -> None:
    """Migrates an embedded or empty database. A shared one may be in use by older servers."""
    if connection.vendor == "sqlite" or not connection.introspection.table_names():
        migrate()
        return
    with _one_process_at_a_time():
        if _is_behind():
            raise CommandError(
                _("The database is from an older version. Update it with: clubnight migrate")
            )


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__ or error
    if isinstance(cause, sqlite3.OperationalError):
        return cause.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL


@contextmanager
def being_served() -> Iterator[None]:
    """Migrates, and marks the data folder as in use. Each process holds a lock of its own.

    The lock comes first: a restore that has not seen it holds up the migration until it is done.
    """
    paths = (settings.DATA_FOLDER / f"serving-{number}.lock" for number in count(1))
    lock = next(filter(None, map(_take, paths)))
    try:
        migrate()
        yield
    finally:
        lock.release()


@contextmanager
def while_not_served() -> Iterator[None]:
    with _one_process_at_a_time():
        for path in settings.DATA_FOLDER.glob("serving*.lock"):
            if not (lock := _take(path)):
                raise CommandError(_("Clubnight is running on this data. Stop it first."))
            lock.release()
        yield


def _take(path: Path) -> BaseFileLock | None:
    lock = FileLock(path, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return lock


def _back_up() -> None:
    # Not at the top: the `clubnight` command imports this module before Django is set up.
    from league.services.backups import safety_backup

    safety_backup("migration")


def _holds_tables() -> bool:
    return any(app == "league" for app, _name in MigrationRecorder(connection).applied_migrations())


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    if any(app == "league" for app, _name in unknown):
        raise CommandError(
            _("This data was saved by a newer version of Clubnight. Install that version.")
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
