"""The backups that an embedded site makes by itself, in its data folder."""

from pathlib import Path

from django.conf import settings
from django.utils import timezone

from league.services.backups.writing import write_backup

DAILY_KEPT = 14
SAFETY_KEPT = 5


def daily_backup() -> None:
    """Makes today's unless it is there. A laptop is off most days, so this is tried often."""
    stamp = f"{timezone.now():%Y-%m-%d}"
    if not _path("daily", stamp).exists():
        _rotate("daily", stamp, DAILY_KEPT)


def safety_backup(occasion: str) -> Path:
    """Before a step that can't be undone, such as a `migration` or a `restore`."""
    return _rotate(f"before-{occasion}", f"{timezone.now():%Y-%m-%d-%H%M%S}", SAFETY_KEPT)


def _path(kind: str, stamp: str) -> Path:
    return Path(settings.DATA_FOLDER, "backups", f"{kind}-{stamp}.zip")


def _rotate(kind: str, stamp: str, kept: int) -> Path:
    path = _path(kind, stamp)
    path.parent.mkdir(exist_ok=True)
    write_backup(path)
    for old in sorted(path.parent.glob(f"{kind}-*.zip"))[:-kept]:
        old.unlink()
    return path
