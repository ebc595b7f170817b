"""Writing a backup: on request, or by itself in an embedded site's data folder."""

import os
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac
from filelock import BaseFileLock, FileLock

from league.services.backups.archive import (
    FORMAT,
    MANIFEST,
    Manifest,
    TableNote,
    applied_migration,
    models_at,
    write_table,
)

DAILY_KEPT = 14
SAFETY_KEPT = 5
# An upload must not outlive its day, nor a restore repeat an import or a reminder.
LEFT_EMPTY = {"job", "outgoingmail"}


def write_backup(path: Path) -> Manifest:
    """The whole site as at one moment, without holding up play. The file is whole or absent."""
    with (
        _whole_or_absent(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        one_moment(),
    ):
        migration = applied_migration() or ""
        tables = {}
        for name, model in models_at(migration).items():
            columns = [field.attname for field in model._meta.fields]
            rows = model._base_manager.order_by("pk").values_list(*columns).iterator()
            count = write_table(archive, name, () if name in LEFT_EMPTY else rows)
            tables[name] = TableNote(columns=columns, rows=count)
        manifest = Manifest(
            format=FORMAT,
            clubnight=version("clubnight"),
            written_at=timezone.now(),
            migration=migration,
            tables=tables,
        )
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return manifest


@contextmanager
def one_moment() -> Iterator[None]:
    """Reads from one snapshot. `atomic` would do too, but takes SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _whole_or_absent(path: Path) -> Iterator[IO[bytes]]:
    # The folder may be shared with other sites, whose partial files must be left alone.
    ours = f"clubnight-{salted_hmac('clubnight.backup', 'partial').hexdigest()[:8]}-"
    try:
        with _one_backup_at_a_time():
            _remove_partial_files(path.parent, ours)
            # Made readable by its owner alone: it holds password hashes and games' secrets.
            handle, partial = tempfile.mkstemp(".partial", ours, path.parent)
            try:
                with os.fdopen(handle, "wb") as file:
                    yield file
                    _sync(file)
                Path(partial).replace(path)
            finally:
                Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _one_backup_at_a_time() -> BaseFileLock:
    """Whoever holds this knows that any partial file was left by a backup that was killed."""
    return FileLock(Path(settings.DATA_FOLDER, "backup.lock"))


def _remove_partial_files(folder: Path, prefix: str = "") -> None:
    for partial in folder.glob(f"{prefix}*.partial"):
        with suppress(OSError):
            partial.unlink()


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's own cache. Not every kind of disk can do more.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def daily_backup() -> None:
    """Makes today's unless it is there. A laptop is off most days, so this is tried often."""
    stamp = f"{timezone.now():%Y-%m-%d}"
    path = _path("daily", stamp)
    with _one_backup_at_a_time():
        _remove_partial_files(path.parent)
    if not path.exists():
        _rotate("daily", stamp, DAILY_KEPT)


def safety_backup(occasion: str) -> Path:
    """Before a step that can't be undone, such as a `migration` or a `restore`."""
    return _rotate(f"before-{occasion}", f"{timezone.now():%Y-%m-%d-%H%M%S}", SAFETY_KEPT)


def _path(kind: str, stamp: str) -> Path:
    return Path(settings.DATA_FOLDER, "backups", f"{kind}-{stamp}.zip")


def _rotate(kind: str, stamp: str, kept: int) -> Path:
    path = _path(kind, stamp)
    path.parent.mkdir(exist_ok=True)
    write_backup(path)
    for old in sorted(path.parent.glob(f"{kind}-*.zip"))[:-kept]:
        old.unlink()
    return path
