"""What an import did or would do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract.values import json_number
from league.errors import InvalidInput
from league.files import EntriesFile, PlayersFile, ResultsFile, TableRow
from league.files.errors import at_row


@dataclass
class ImportReport:
    warnings: list[str] = field(default_factory=list)  # the file's own come first
    new_players: list[str] = field(default_factory=list)  # names
    new_entries: list[str] = field(default_factory=list)  # names
    new_emails: int = 0  # for known players who had none
    new_sessions: int = 0
    new_results: int = 0
    new_byes: int = 0
    unchanged: int = 0  # the file's players, entries or tables that were already there

    @property
    def changes_anything(self) -> bool:
        counted = self.new_emails + self.new_results + self.new_byes
        return bool(self.new_players or self.new_entries or counted)

    def counts(self) -> list[tuple[str, int]]:
        """Labelled figures for a summary, without those that are zero."""
        counts = [
            (_("New players"), len(self.new_players)),
            (_("New email addresses"), self.new_emails),
            (_("New entries"), len(self.new_entries)),
            (_("New sessions"), self.new_sessions),
            (_("New results"), self.new_results),
            (_("New byes"), self.new_byes),
            (_("Already there"), self.unchanged),
        ]
        return [(label, count) for label, count in counts if count]

    def warn(self, row: int, message: str) -> None:
        self.warnings.append(at_row(row, message))


OnApplied = Callable[[ImportReport], None]


def bad_row(row: int, message: str) -> InvalidInput:
    return InvalidInput(at_row(row, message))


@contextmanager
def in_rows(rows: Sequence[int]) -> Iterator[None]:
    """Turns a problem with the nth item of a list into one with the row that it came from."""
    try:
        yield
    except InvalidInput as invalid:
        problem = invalid.problems[0]
        if problem.path and isinstance(problem.path[0], int):
            raise bad_row(rows[problem.path[0]], problem.message) from None
        raise


def as_json(
    parsed: PlayersFile | EntriesFile | ResultsFile, report: ImportReport
) -> dict[str, Any]:
    """The `players`, `entries` or `tables` as read, the `warnings`, and what is `created`."""
    understood: dict[str, Any]
    if isinstance(parsed, PlayersFile):
        understood = {"players": [{"name": x.name, "email": x.email} for x in parsed.players]}
    elif isinstance(parsed, EntriesFile):
        entries = [
            {"players": [p.name for p in x.players], "name": x.name, "team": x.team, "seed": x.seed}
            for x in parsed.entries
        ]
        understood = {"entries": entries}
    else:
        understood = {"tables": [_table_json(table) for table in parsed.tables]}
    created = {
        "players": len(report.new_players),
        "emails": report.new_emails,
        "entries": len(report.new_entries),
        "results": report.new_results,
        "byes": report.new_byes,
    }
    if report.new_sessions:
        created["sessions"] = report.new_sessions
    return understood | {
        "warnings": report.warnings,
        "created": created,
        "unchanged": report.unchanged,
    }


def _table_json(table: TableRow) -> dict[str, Any]:
    return {
        "round": table.round,
        "date": table.date and table.date.isoformat(),
        "table": table.table,
        "bye": table.bye,
        "forfeit": any(side.noted_forfeit for side in table.sides),
        "sides": [
            {
                "players": [each.name for each in side.players],
                "score": None if side.score is None else json_number(side.score),
            }
            for side in table.sides
        ],
    }
