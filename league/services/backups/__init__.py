"""Full backups, for the site's operator. docs/operators/backups.md describes the file."""

from league.services.backups.archive import UnusableBackup
from league.services.backups.restoring import has_data, restore_backup
from league.services.backups.writing import daily_backup, safety_backup, write_backup

__all__ = [
    "UnusableBackup",
    "daily_backup",
    "has_data",
    "restore_backup",
    "safety_backup",
    "write_backup",
]
