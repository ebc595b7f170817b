"""The tables as some migration left them, which need not be as today's models have them."""

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

APP = "league"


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
