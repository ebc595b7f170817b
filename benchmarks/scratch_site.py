"""Django in the benchmark's own process, with nothing of a real site's settings or data."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.management import call_command


@contextmanager
def scratch_site() -> Iterator[Path]:
    """Gives its data folder, with an empty database. Models can't be imported before this."""
    for name in list(os.environ):
        if name.startswith("CLUBNIGHT_") or name in ("DATABASE_URL", "REDIS_URL"):
            del os.environ[name]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ |= {"CLUBNIGHT_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.config.settings"}
        django.setup()
        call_command("migrate", verbosity=0)
        from league.server.running import keep_pauses_short

        keep_pauses_short()  # as in a server; Python's own setting slows only the large cases
        yield Path(folder)
