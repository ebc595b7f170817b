"""The file: a zip with a manifest, and one line of JSON for each row of each table."""

import base64
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.duration import duration_iso_string
from django.utils.translation import gettext as _
from pydantic import BaseModel

from league.errors import Refused

FORMAT = 1
MANIFEST = "manifest.json"
APP = "league"


class UnusableBackup(Refused):
    def __init__(self, message: str) -> None:
        super().__init__("unusable_backup", message)


class TableNote(BaseModel):
    columns: list[str]
    rows: int


class Manifest(BaseModel):
    format: int
    clubnight: str  # the version that wrote it
    written_at: datetime
    migration: str  # the shape of the tables: the last of the app's migrations to be applied
    tables: dict[str, TableNote]


def write_table(archive: zipfile.ZipFile, name: str, rows: Iterable[Sequence[object]]) -> int:
    count = 0
    encode = json.JSONEncoder(default=_as_text, separators=(",", ":")).encode
    with archive.open(f"{name}.jsonl", "w", force_zip64=True) as member:
        for row in rows:
            member.write(encode(row).encode() + b"\n")
            count += 1
    return count


def read_table(archive: zipfile.ZipFile, name: str) -> Iterator[list[Any]]:
    with archive.open(f"{name}.jsonl") as member:
        yield from map(json.loads, member)


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Checks every member against its checksum first."""
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            written = json.loads(archive.read(MANIFEST))
            if written["format"] > FORMAT:
                raise too_new(path)
            manifest = Manifest.model_validate(written)
            listed = {MANIFEST, *(f"{table}.jsonl" for table in manifest.tables)}
            if set(archive.namelist()) != listed or archive.testzip():
                raise damaged(path)
        except _DAMAGE:
            raise damaged(path) from None
        yield archive, manifest


def damaged(path: Path) -> UnusableBackup:
    message = _("%(file)s is damaged, or is no backup of Clubnight. Nothing was changed.")
    return UnusableBackup(message % {"file": path})


def too_new(path: Path) -> UnusableBackup:
    message = _("%(file)s was written by a newer version of Clubnight. Install that version.")
    return UnusableBackup(message % {"file": path})


# A flipped bit in a zip's own records can look like any of these.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def _as_text(value: object) -> str:
    """In the form that the field's `to_python` reads, and with no loss of precision."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
    return str(value)


def applied_migration() -> str | None:
    applied = MigrationLoader(connection).applied_migrations
    return max((name for app, name in applied if app == APP), default=None)


def is_known(migration: str) -> bool:
    return (APP, migration) in MigrationLoader(None).disk_migrations


def models_at(migration: str) -> dict[str, type[Model]]:
    """Throw-away classes, by name. Logins' sessions and Django's own tables are not among them."""
    apps = MigrationLoader(None).project_state((APP, migration)).apps
    models = apps.get_app_config(APP).get_models(include_auto_created=True)
    return {
        str(model._meta.model_name): model
        for model in models
        if all(
            f.related_model._meta.app_label == APP for f in model._meta.fields if f.related_model
        )
    }
