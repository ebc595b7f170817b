"""Lets `__in`, and so every prefetch, take any number of ids on SQLite.

Each id would be a variable, and SQLite allows a statement 32,766 unless it was built otherwise.
"""

import json
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.lookups import In
from django.db.models.sql.compiler import SQLCompiler

MOST_VARIABLES = 999


def ids_as_one_variable(
    lookup: In, compiler: SQLCompiler, connection: BaseDatabaseWrapper
) -> tuple[str, Any]:
    sql, values = lookup.as_sql(compiler, connection)
    if len(values) > MOST_VARIABLES and all(type(value) is int for value in values):
        variables = f"({', '.join(['%s'] * len(values))})"
        if sql.endswith(variables):
            column_in = sql.removesuffix(variables)
            return f"{column_in}(SELECT value FROM json_each(%s))", (json.dumps(values),)
    return sql, values


def allow_long_lists() -> None:
    """Django compiles an expression with its `as_VENDOR` method, if it has one."""
    In.as_sqlite = ids_as_one_variable  # type: ignore[attr-defined]
