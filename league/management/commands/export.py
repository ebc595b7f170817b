import codecs
from pathlib import Path
from typing import Any, cast

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league.errors import Conflict
from league.files import CONTENT_TYPES, ExportTable, Format, write_table
from league.management.arguments import club_in, season_in, tournament_in
from league.queries.exports import BY_STAGE, OF_FIXTURES, players_table, tournament_table
from league.queries.seasons.export import season_export
from league.queries.seasons.table import season_table


class Command(BaseCommand):
    help = "Export standings, results, players, fixtures or their games as CSV, xlsx or JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", choices=[*BY_STAGE, "players", *OF_FIXTURES])
        add("--tournament", metavar="ID", type=int, help="for all but players")
        add("--stage", metavar="N", type=int, help="one stage instead of the whole tournament")
        add("--season", metavar="ID", type=int, help="for standings: the season's table")
        add("--table", metavar="ID", type=int, help="with --season: one of its further tables")
        add("--club", metavar="SLUG", help="for players")
        add(
            "--format",
            choices=list(CONTENT_TYPES),
            help="by default the output's extension, or csv",
        )
        add("--json", action="store_const", const="json", dest="format", help="as --format json")
        add("--output", metavar="FILE", type=Path, help="by default standard output")
        add(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            default="en",
            help="nl and es write CSV for Excel with semicolons and decimal commas",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._check_selection(options)
        output = Path(options["output"]) if options["output"] else None
        extension = output.suffix.lstrip(".").lower() if output else ""
        chosen = options["format"] or (extension if extension in CONTENT_TYPES else "csv")
        content = write_table(_table(options), cast(Format, chosen), language=options["language"])
        if output is None:
            self._print(content, binary=chosen == "xlsx")
            return
        try:
            output.write_bytes(content)
        except OSError as error:
            raise CommandError(f"{output}: {error.strerror}") from error

    def _check_selection(self, options: dict[str, Any]) -> None:
        of_season = options["kind"] == "standings" and options["season"] is not None
        if options["table"] is not None and not of_season:
            raise CommandError(_("Only standings with --season take --table."), returncode=2)
        if options["stage"] is not None and (of_season or options["kind"] not in BY_STAGE):
            message = _("--stage applies only to a tournament's standings and results.")
            if options["kind"] in OF_FIXTURES:
                raise CommandError(message, returncode=2)
            self.stderr.write(message)  # 0.1.0 accepted it here, so the export goes on

    def _print(self, content: bytes, *, binary: bool) -> None:
        if not binary:
            # The BOM and the line ends are for Excel, and would trip up a script.
            text = content.removeprefix(codecs.BOM_UTF8).decode().replace("\r\n", "\n")
            self.stdout.write(text)
        elif self.stdout.isatty() or not hasattr(self.stdout, "buffer"):
            raise CommandError(_("A workbook needs a file. Add --output FILE."), returncode=2)
        else:
            self.stdout.buffer.write(content)


def _table(options: dict[str, Any]) -> ExportTable:
    if options["kind"] == "players":
        return players_table(club_in(options), with_emails=True)
    if options["kind"] == "standings" and options["season"] is not None:
        season = season_in(options)
        extra = season.extra_tables.filter(pk=options["table"]).first()
        if extra is None and options["table"] is not None:
            known = ", ".join(f"{x.pk} ({x})" for x in season.extra_tables.all()) or "-"
            message = _("This season has no such table. Its further tables: %(tables)s.")
            raise CommandError(message % {"tables": known})
        try:
            return season_export(season_table(season, extra))
        except Conflict as conflict:
            raise CommandError(str(conflict)) from conflict
    tournament, stage = tournament_in(options), None
    if options["stage"] is not None:
        stage = tournament.stages.filter(number=options["stage"]).first()
        if stage is None:
            raise CommandError(_("The tournament has no stage %(stage)s.") % options)
    return tournament_table(options["kind"], tournament, stage)
