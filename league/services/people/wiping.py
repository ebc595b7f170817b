"""Taking what was deleted out of SQLite's own files."""

import logging

from django.db import connection

logger = logging.getLogger(__name__)


def wipe_deleted_data() -> None:
    """Old values stay in free pages, in gaps within pages and in the write-ahead log.

    `secure_delete` would miss what was freed before it was set, so the file is written anew.
    Call it outside a transaction. PostgreSQL reuses such space in its own time.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        was_kept_waiting = cursor.fetchone()[0]
    if was_kept_waiting:
        logger.warning("A long read kept old data in SQLite's log. Anonymise the player again.")
