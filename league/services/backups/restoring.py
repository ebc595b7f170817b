import zipfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from league.models import Club, User
from league.services.backups.archive import (
    APP,
    Manifest,
    damaged,
    is_known,
    models_at,
    open_backup,
    read_table,
    too_new,
)
from league.services.migrating import apply_migrations

BATCH = 2000
_BAD_ROWS = (DataError, IntegrityError, KeyError, TypeError, ValueError, ValidationError)


def has_data() -> bool:
    return Club.objects.exists() or User.objects.exists()


def restore_backup(path: Path, *, before: Callable[[], None]) -> Manifest:
    """Replaces everything, in one transaction. `before` runs once the file is found sound.

    The tables are made as they were when the backup was written, filled, and then migrated,
    so an old backup needs no code of its own.
    """
    with open_backup(path) as (archive, manifest):
        if not is_known(manifest.migration):
            raise too_new(path)
        before()
        # SQLite can't change its tables inside a transaction that checks foreign keys.
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables()
            apply_migrations(APP, manifest.migration)
            try:
                _fill(archive, manifest)
            except _BAD_ROWS as error:
                raise damaged(path) from error
            apply_migrations()
    cache.clear()
    return manifest


def _drop_tables() -> None:
    """Only Clubnight's: the database may hold others."""
    loader = MigrationLoader(connection)
    apps = loader.project_state().apps
    present = set(connection.introspection.table_names())
    with connection.schema_editor() as editor:
        for model in apps.get_models(include_auto_created=True):
            if (table := model._meta.db_table) in present:
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    MigrationRecorder(connection).migration_qs.filter(app__in=loader.migrated_apps).delete()


def _fill(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    models = models_at(manifest.migration)
    # On PostgreSQL this also defers the foreign keys again, which migrating made immediate.
    connection.check_constraints()
    for name, model in models.items():
        note = manifest.tables[name]
        rows = (_instance(model, note.columns, row) for row in read_table(archive, name))
        _keep_timestamps(model)
        while batch := list(islice(rows, BATCH)):
            model._base_manager.bulk_create(batch)
        if model._base_manager.count() != note.rows:
            raise ValueError(f"Rows of {name} are missing.")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _instance(model: type[Model], columns: list[str], row: list[Any]) -> Model:
    fields: Any = map(model._meta.get_field, columns)
    return model(**{f.attname: f.to_python(value) for f, value in zip(fields, row, strict=True)})


def _keep_timestamps(model: type[Model]) -> None:
    for field in model._meta.fields:
        vars(field).update(auto_now=False, auto_now_add=False)
