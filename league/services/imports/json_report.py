"""What an import read and did, for the API and the command line."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from gameplugins.contract.values import json_number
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
from league.services.imports.report import ImportReport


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
