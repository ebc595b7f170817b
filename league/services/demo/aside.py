"""Making new rows slowly, and adding them to the site at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from league.services.changes import rehearsal

Made = TypeVar("Made")
Rows = list[tuple[Any, ...]]

IDS_SET_ASIDE = 10_000  # in each table


@contextmanager
def made_aside(make: Callable[[], Made]) -> Iterator[Made]:
    """Yields what `make` returns, inside the transaction that adds its rows to the site.

    `make` must read nothing that it didn't make. On PostgreSQL, new rows hold nobody up. SQLite
    has one write lock, so there they are made in an empty database in memory, and then copied.
    """
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield make()
        return
    tables = [model._meta.db_table for model in apps.get_app_config("league").get_models()]
    last_ids = _set_ids_aside(tables)
    # Rolled back, since tasks and announcements about rows that the site lacks must not go out.
    with _empty_database(last_ids), rehearsal():
        made = make()
        rows = {table: _rows_in(table) for table in tables}
        used_ids = _last_ids()
    with transaction.atomic():
        for table, last in last_ids.items():
            _insert(table, rows[table])
            _sql(  # gives back what is left, unless the site has counted on from there
                "UPDATE sqlite_sequence SET seq = %s WHERE name = %s AND seq = %s",
                *(used_ids[table], table, last + IDS_SET_ASIDE),
            )
        yield made


@transaction.atomic
def _set_ids_aside(tables: list[str]) -> dict[str, int]:
    """So the rows can keep their ids, which JSON values and the cache's keys hold too."""
    known = _last_ids()
    _insert("sqlite_sequence", [(table, 0) for table in tables if table not in known])
    for table in tables:
        _sql("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s", IDS_SET_ASIDE, table)
    return {table: known.get(table, 0) for table in tables}


@contextmanager
def _empty_database(last_ids: dict[str, int]) -> Iterator[None]:
    """It takes the place of the site's own, for this thread only."""
    schema = _sql("SELECT sql FROM sqlite_master WHERE name NOT LIKE %s ORDER BY rowid", "sqlite_%")
    site, empty = connections[DEFAULT_DB_ALIAS], connections.create_connection(DEFAULT_DB_ALIAS)
    empty.settings_dict = site.settings_dict | {"NAME": ":memory:"}
    empty.connect()
    connections[DEFAULT_DB_ALIAS] = empty
    try:
        for (statement,) in schema:
            _sql(statement)
        _insert("sqlite_sequence", list(last_ids.items()))
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = site
        empty.connection.close()  # Django never closes a database in memory


def _last_ids() -> dict[str, int]:
    return dict(_sql("SELECT name, seq FROM sqlite_sequence"))


def _rows_in(table: str) -> Rows:
    """As they are stored: the plus keeps the driver from converting dates and times."""
    columns = ", ".join(f'+"{name}"' for _n, name, *_more in _sql(f'PRAGMA table_info("{table}")'))
    return _sql(f'SELECT {columns} FROM "{table}"')


def _insert(table: str, rows: Rows) -> None:
    if rows:
        values = ", ".join(["%s"] * len(rows[0]))
        with connection.cursor() as cursor:
            cursor.executemany(f'INSERT INTO "{table}" VALUES ({values})', rows)


def _sql(statement: str, *values: int | str) -> Rows:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return list(cursor.fetchall())
