import datetime
import json
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from league import files
from league.errors import InvalidInput, Refused
from league.files import Choices, ColumnRole, FileOutline, UnreadableFile
from league.files.headings import chosen_column
from league.files.limits import enough_of
from league.management.arguments import club_in, option_value, season_in, tournament_in
from league.management.import_advice import advice_on_refusal, advice_on_row, advice_on_warnings
from league.management.progress_bar import progress_bar
from league.models import Club, Job, Season, Tournament
from league.queries.access import SYSTEM
from league.services import imports

_FINDERS: dict[type, Callable[[dict[str, Any]], Club | Tournament | Season]] = {
    Club: club_in,
    Tournament: tournament_in,
    Season: season_in,
}


class Command(BaseCommand):
    help = "Import players, entries, results, fixtures or plays from a file. It is all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("kind", choices=[str(x) for x in imports.IMPORTERS if x != Job.Kind.SEASON_RESULTS])
        add("file", help="the file, or - for standard input")
        add("--club", metavar="SLUG", help="for players and plays")
        add("--tournament", metavar="ID", type=int, help="for entries, results and fixtures")
        add("--games", metavar="FILE", help="with fixtures: line-ups, and each game's winner")
        add("--season", metavar="ID", type=int, help="for dated results, which become sessions")
        add("--game", metavar="KEY", help="with --season: the game that was played")
        add(
            "--option",
            action="append",
            type=_option,
            metavar="KEY=VALUE",
            help="with --season: one of the game's options, if not as in its last session",
        )
        add(
            "--setting",
            action="append",
            type=_option,
            metavar="KEY=VALUE",
            help="with --season: a stage setting for the new sessions, such as result_points",
        )
        add(
            "--first-date",
            type=datetime.date.fromisoformat,
            metavar="DATE",
            help="for results: the date of “Week 1”, such as 2026-09-01; the rest are a week apart",
        )
        add("--zero", choices=["absent", "score"], help="what a 0 for an evening means")
        add("--dry-run", action="store_true", help="show what would happen, and write nothing")
        add("--json", action="store_true", help="print what was read, and the warnings, as JSON")
        add = parser.add_argument_group("for a file that is ambiguous").add_argument
        add(
            "--column",
            action="append",
            type=_column,
            metavar="LETTER=ROLE",
            help=f"once for each column to read, such as B=player. Roles: {', '.join(ColumnRole)}",
        )
        add("--first-row", type=int, metavar="N", help="the first row below the headings")
        add("--date-order", choices=["dmy", "mdy"], help="whether the day or the month is first")
        add("--decimal-mark", choices=[".", ","], metavar="MARK", help="a point or a comma")
        add("--sheet", metavar="NAME", help="the workbook's sheet")
        many: dict[str, Any] = {"action": "append", "default": []}
        add("--skip-rows", **many, metavar="N,N", help="rows to leave out")
        add("--keep-rows", **many, metavar="N,N", help="rows to read after all")
        add("--cell", **many, type=_pair, metavar="B3=TEXT", help="read this in a cell's place")
        add("--answer", **many, type=_pair, metavar="KEY=OPTION", help="answer a question")
        add("--same", **many, type=_pair, metavar="NAME=MEMBER", help="who a name in the file is")

    def handle(self, *args: Any, **options: Any) -> None:
        importer, keywords = _importer(options)
        target = _FINDERS[importer.into](options)
        games = _content(options["games"]) if options["games"] else None
        outline = None
        try:
            content = _content(options["file"])
            parsed = importer.read(target, content, _choices(options), games, **keywords)
            outline = parsed.outline
            with progress_bar(self) as progress:
                keywords |= {"dry_run": options["dry_run"], "progress": progress}
                report = importer.run(target, parsed, by=SYSTEM, **keywords)
        except UnreadableFile as error:
            raise CommandError("\n".join([str(error), *advice_on_refusal(error)])) from error
        except (InvalidInput, Refused) as error:
            raise CommandError("\n".join([str(error), *advice_on_row(error, outline)])) from error
        if options["json"]:
            document = imports.as_json(parsed, report)
            self.stdout.write(json.dumps(document, ensure_ascii=False, indent=2))
        else:
            self._summarise(report, outline, dry_run=options["dry_run"])

    def _summarise(
        self, report: imports.ImportReport, outline: FileOutline | None, *, dry_run: bool
    ) -> None:
        for warning in report.warnings:
            self.stdout.write(self.style.WARNING(warning))
        for line in advice_on_warnings(outline, report):
            self.stdout.write(line)
        if dry_run:
            for column in outline.columns if outline else ():
                if column.role:
                    self.stdout.write(f"{column.letter}={column.role}  {column.heading}".strip())
            for name in report.new_players:
                self.stdout.write(f"+ {name}")
        for label, count in report.counts():
            self.stdout.write(f"{label}: {count}")
        if dry_run:
            self.stdout.write(_("This was a dry run, so nothing was written."))


def _importer(options: dict[str, Any]) -> tuple[imports.Importer, dict[str, Any]]:
    """With the further keywords for its service."""
    dated = options["kind"] == "results" and options["season"] is not None
    if dated != bool(options["game"]) or ((options["option"] or options["setting"]) and not dated):
        raise CommandError(_("Dated results take both --season and --game."), returncode=2)
    if options["games"] and options["kind"] != "fixtures":
        raise CommandError(_("Only fixtures take --games."), returncode=2)
    if not dated:
        return imports.IMPORTERS[options["kind"]], {}
    return imports.IMPORTERS[Job.Kind.SEASON_RESULTS], {
        "game": options["game"],
        "options": dict(options["option"] or ()),
        "settings": dict(options["setting"] or ()),
    }


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(_("Write it like KEY=VALUE."))
    return key, value


def _option(text: str) -> tuple[str, object]:
    key, value = _pair(text)
    return key, option_value(value)


def _column(text: str) -> tuple[int, ColumnRole]:
    found = chosen_column(text)
    if found is None:
        raise ArgumentTypeError(
            _("Write it like B=player. The roles are: %(roles)s") % {"roles": ", ".join(ColumnRole)}
        )
    return found


def _choices(options: dict[str, Any]) -> Choices:
    keys = ("first_row", "date_order", "decimal_mark", "sheet", "first_date", "zero")
    plain = {key: options[key] for key in keys}
    return Choices(
        columns=dict(options["column"]) if options["column"] else None,
        rows=files.ticked_rows(keep=options["keep_rows"], skip=options["skip_rows"]),
        cells=dict(options["cell"]),
        answers=dict(options["answer"]),
        names=dict(options["same"]),
        **plain,
    )


def _content(name: str) -> bytes:
    if name == "-":
        return enough_of(sys.stdin.buffer)
    try:
        with Path(name).open("rb") as file:
            return enough_of(file)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from error
