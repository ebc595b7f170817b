"""Applying migrations to tables that have rows."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.core.management import call_command
from django.db import connection

_CHANGES_A_TABLE = re.compile(
    r"(^|;)\s*(ALTER|CREATE|DROP|TRUNCATE)\b", re.IGNORECASE | re.MULTILINE
)


def apply_migrations(*target: str) -> None:
    """All that are missing, or up to an app's migration. It may be inside a transaction."""
    with checking_keys_between_steps():
        call_command("migrate", *target, interactive=False, verbosity=0, skip_checks=True)


def checking_keys_between_steps() -> AbstractContextManager[None]:
    """Lets one transaction both write a table's rows and change its shape.

    PostgreSQL checks foreign keys at the commit, and until then refuses to alter or index the
    table: it "has pending trigger events". So they are checked before each such step.
    """
    return connection.execute_wrapper(_check_keys_first)


def _check_keys_first(execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
    may_be_pending = connection.vendor == "postgresql" and connection.in_atomic_block
    if may_be_pending and _CHANGES_A_TABLE.search(str(sql)):
        connection.check_constraints()
    return execute(sql, *rest)
