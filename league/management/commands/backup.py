from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.server.running import interrupt_on_stop_signals
from league.services.backups import write_backup


class Command(BaseCommand):
    help = "Write the whole site to one file. Play can go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the file if it exists"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not overwrite:
            message = _("%(file)s exists. Choose another name, or add --overwrite.")
            raise CommandError(message % {"file": file})
        interrupt_on_stop_signals()  # so that the partial file is removed
        write_backup(file)
        self.stdout.write(_("The backup is in %(file)s.") % {"file": file})
