"""What an import did or would do."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract.values import json_number
from league.errors import InvalidInput, Refused
from league.files import (
    EntriesFile,
    FixtureRow,
    FixturesFile,
    PlayersFile,
    PlayRow,
    PlaysFile,
    ResultsFile,
    TableRow,
)
from league.files.errors import at_row
from league.services.imports.near_names import NearName


@dataclass
class ImportReport:
    warnings: list[str] = field(default_factory=list)  # the file's own come first
    new_players: list[str] = field(default_factory=list)  # names
    new_entries: list[str] = field(default_factory=list)  # names
    new_teams: list[str] = field(default_factory=list)  # names
    new_games: list[str] = field(default_factory=list)  # names
    new_fixtures: int = 0
    new_emails: int = 0  # for known players who had none
    new_sessions: int = 0
    new_results: int = 0
    new_byes: int = 0
    updated_entries: int = 0  # in what they paid, their categories or their rating
    unchanged: int = 0  # the file's players, entries or tables that were already there
    near_names: list[NearName] = field(default_factory=list)  # each also has a warning
    # For each of the file's plays. None for one that is left out.
    winning_sides: list[tuple[int, ...] | None] = field(default_factory=list)

    @property
    def changes_anything(self) -> bool:
        counted = self.new_emails + self.new_results + self.new_byes + self.new_fixtures
        return bool(self.new_players or self.new_entries or self.updated_entries or counted)

    def counts(self) -> list[tuple[str, int]]:
        """Labelled figures for a summary, without those that are zero."""
        counts = [
            (_("New players"), len(self.new_players)),
            (_("New email addresses"), self.new_emails),
            (_("New teams"), len(self.new_teams)),
            (_("New games"), len(self.new_games)),
            (_("New fixtures"), self.new_fixtures),
            (_("New entries"), len(self.new_entries)),
            (_("Updated entries"), self.updated_entries),
            (_("New sessions"), self.new_sessions),
            (_("New results"), self.new_results),
            (_("New byes"), self.new_byes),
            (_("Already there"), self.unchanged),
        ]
        return [(label, count) for label, count in counts if count]

    def warn(self, row: int, message: str) -> None:
        self.warnings.append(at_row(row, message))


OnApplied = Callable[[ImportReport], None]


class BadRow(InvalidInput):
    row: int


def bad_row(row: int, message: str) -> InvalidInput:
    error = BadRow(at_row(row, message))
    error.row = row
    return error


def row_of(error: InvalidInput | Refused) -> int | None:
    """The file's row that an import was refused for, if it was for one."""
    if isinstance(error, Refused):
        return row if isinstance(row := error.detail.get("row"), int) else None
    return error.row if isinstance(error, BadRow) else None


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
    parsed: PlayersFile | EntriesFile | ResultsFile | FixturesFile | PlaysFile, report: ImportReport
) -> dict[str, Any]:
    """The file's items as they were read, the `warnings`, and what is `created`."""
    understood: dict[str, Any]
    if isinstance(parsed, PlayersFile):
        understood = {"players": [{"name": x.name, "email": x.email} for x in parsed.players]}
    elif isinstance(parsed, EntriesFile):
        entries = [
            {"players": [p.name for p in x.players], "name": x.name, "team": x.team, "seed": x.seed}
            | x.notes.given()
            for x in parsed.entries
        ]
        understood = {"entries": entries}
    elif isinstance(parsed, FixturesFile):
        understood = {"fixtures": [_fixture_json(fixture) for fixture in parsed.fixtures]}
    elif isinstance(parsed, PlaysFile):
        plays = zip(parsed.plays, report.winning_sides, strict=True)
        understood = {"plays": [_play_json(play, won) for play, won in plays if won is not None]}
    else:
        understood = {"tables": [_table_json(table) for table in parsed.tables]}
    created = {
        "players": len(report.new_players),
        "emails": report.new_emails,
        "entries": len(report.new_entries),
        "results": report.new_results,
        "byes": report.new_byes,
    }
    of_some_kinds = {
        "sessions": report.new_sessions,
        "teams": len(report.new_teams),
        "fixtures": report.new_fixtures,
        "games": len(report.new_games),
    }
    created |= {name: count for name, count in of_some_kinds.items() if count}
    return (
        understood
        | {
            "warnings": report.warnings,
            "questions": [asdict(x) for x in parsed.outline.questions] if parsed.outline else [],
            "near_names": [asdict(each) for each in report.near_names],
            "created": created,
            "unchanged": report.unchanged,
        }
        | ({"updated": report.updated_entries} if report.updated_entries else {})
    )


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


def _fixture_json(fixture: FixtureRow) -> dict[str, Any]:
    return {
        "round": fixture.round,
        "date": fixture.date and fixture.date.isoformat(),
        "home": fixture.teams[0],
        "away": fixture.teams[1],
        "score": fixture.score and [json_number(each) for each in fixture.score],
        "games": len(fixture.games),
    }


def _play_json(play: PlayRow, winning: Sequence[int]) -> dict[str, Any]:
    names = [[person.name for person in side.players] for side in play.sides]
    return {
        "date": play.date and play.date.isoformat(),
        "game": play.game,
        "players": [name for side in names for name in side],
        "winners": [name for side in winning for name in names[side]],
        "scores": [None if x.score is None else json_number(x.score) for x in play.sides],
    }
