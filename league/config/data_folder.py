"""The folder that holds everything a site keeps on this computer."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def open_data_folder() -> Path:
    """The folder that CLUBNIGHT_DATA names, or the platform's own. It is made if it is missing."""
    chosen = os.environ.get("CLUBNIGHT_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("clubnight", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from error
    return folder.resolve()


def kept_secret_key(folder: Path) -> str:
    """The key that signs logins. It is made once, so that a restart signs nobody out."""
    path = folder / "secret_key"
    try:
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            with path.open("a", encoding="ascii") as file:
                file.write(secrets.token_urlsafe(48) + "\n")
        # Processes that start at once may each append a line. They all use the first.
        return path.read_text(encoding="utf-8", errors="replace").splitlines()[0]
    except OSError as error:
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Clubnight cannot keep its data in {folder}: {error.strerror}. "
        "Set CLUBNIGHT_DATA to a folder that you can write to."
    )
