"""Settings for pytest and mypy, which keep clear of the real data folder, database and keys."""

import atexit
import gc
import os
import secrets
import shutil
import tempfile

RUN = f"clubnight_test_{secrets.token_hex(4)}"

for name in [name for name in os.environ if name.startswith("CLUBNIGHT_")]:
    del os.environ[name]
os.environ["CLUBNIGHT_DATA"] = tempfile.mkdtemp(prefix=RUN)
os.environ["CLUBNIGHT_REDIS_PREFIX"] = RUN
# Otherwise each process that imports NumPy starts a thread a core, and they spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
atexit.register(shutil.rmtree, os.environ["CLUBNIGHT_DATA"], ignore_errors=True)

# Looking for cycles as often as Python does by default takes a tenth of a run.
gc.set_threshold(50_000, 20, 20)

from league.config.settings import *  # noqa: E402, F403
from league.config.settings import DATA_FOLDER, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all static files first.
WHITENOISE_AUTOREFRESH = True
# Clearing a Redis cache empties the whole database, which other runs may be using.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}

database = DATABASES["default"]
if "sqlite" in database["ENGINE"]:
    # A file, because threads must meet the same locks as they do in a real site.
    database["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    database["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
else:
    database["TEST"] = {"NAME": RUN}
    database["CONN_MAX_AGE"] = 0
