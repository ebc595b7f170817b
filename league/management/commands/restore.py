from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.server.database import while_not_served
from league.services.backups import has_data, restore_backup, safety_backup


class Command(BaseCommand):
    help = "Load a backup, into SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the clubs and accounts that are there"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if has_data() and not overwrite:
            raise CommandError(_("This site already has data. To replace it, add --overwrite."))
        with while_not_served():
            manifest = restore_backup(file, before=self._keep_what_is_there)
        when = f"{manifest.written_at:%Y-%m-%d %H:%M} UTC"
        self.stdout.write(_("Restored the site as it was at %(when)s.") % {"when": when})

    def _keep_what_is_there(self) -> None:
        if has_data():
            kept = safety_backup("restore")
            self.stdout.write(_("What was there is kept in %(file)s.") % {"file": kept})
