"""A season's table with its names, as pages, the API and exports all show it."""

from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Json
from gameplugins.contract.values import json_number
from league.engine.seasons.absences_and_drops import is_scored
from league.engine.seasons.cells import SeasonCell
from league.engine.seasons.table import SeasonRow
from league.files import ExportTable
from league.models import ClubSession, Season
from league.queries.seasons.records import SeasonRecord

RACERS = 6


@dataclass(frozen=True)
class SeasonLine:
    rank: int | None  # None until they have attended enough
    player: int
    name: str
    row: SeasonRow


@dataclass(frozen=True)
class SeasonTable:
    record: SeasonRecord
    sessions: list[ClubSession]  # those that count, one for each of a line's cells
    games: list[str]
    low_wins: bool
    lines: list[SeasonLine]
    after: ClubSession | None = None
    totals_only: bool = False  # its reader may not see the sessions that they add up

    def line_of(self, player: int) -> SeasonLine | None:
        return next((line for line in self.lines if line.player == player), None)


def season_table(
    season: Season, *, after: ClubSession | None = None, before: ClubSession | None = None
) -> SeasonTable:
    """As it stands, or as it stood at one of its sessions.

    Raises a `Conflict` with the code `mixed_scores` rather than add up different games' scores.
    """
    record = SeasonRecord(season, after=after, before=before)

    def work_out() -> tuple[set[int], list[str], bool, list[SeasonRow]]:
        tally = record.tally
        return set(record.meetings), tally.games, tally.sign < 0, tally.rows()

    held, games, low_wins, rows = record.remembered("table", work_out)
    # Names stay out of the cache, so that a new or an erased one shows at once.
    names = dict(season.club.players.values_list("id", "name"))
    alphabet = {player: position for position, player in enumerate(names)}
    ranked = sorted((x for x in rows if x.rank), key=lambda x: (x.rank, alphabet.get(x.player, 0)))
    lines = [
        SeasonLine(row.rank, row.player, names[row.player], row)
        for row in (*ranked, *(row for row in rows if row.rank is None))
        if row.player in names
    ]
    sessions = [session for session in record.sessions if session.pk in held]
    return SeasonTable(record, sessions, games, low_wins, lines, after)


def leaders_of(season: Season, most: int) -> list[tuple[int | None, str, Fraction]]:
    """Rank, name and points, without loading a whole table for every visit to a club's page."""
    leaders = SeasonRecord(season).remembered(
        f"first-{most}",
        lambda: [(x.rank, x.player, x.row.points) for x in season_table(season).lines[:most]],
    )
    players = season.club.players.in_bulk([player for _rank, player, _points in leaders])
    return [(rank, players[pk].name, points) for rank, pk, points in leaders if pk in players]


def table_with(season: Season, settings: Json) -> SeasonTable:
    """What other settings would make of the season's results. Nothing is saved."""
    trial = copy(season)
    trial.settings, trial.closed_at = settings, None
    return season_table(trial)


def race_of(table: SeasonTable) -> dict[int, list[Fraction]]:
    """The leaders' points after each session, by player."""
    leaders = [line.player for line in table.lines[:RACERS]]
    if table.totals_only:
        return {player: [] for player in leaders}
    record, steps = table.record, range(1, len(table.sessions) + 1)
    return record.remembered(
        f"race-{'-'.join(map(str, leaders))}",
        lambda: {x: [record.tally.account(x, after).points for after in steps] for x in leaders},
    )


def table_as_json(table: SeasonTable) -> dict[str, Any]:
    """As the API and the JSON export both give it."""
    return {
        "sessions": [{"id": each.pk, "date": each.date.isoformat()} for each in table.sessions],
        "results": [line_as_json(line) for line in table.lines],
    }


def line_as_json(line: SeasonLine) -> dict[str, Any]:
    row = line.row
    return {
        "rank": line.rank,
        "player": line.player,
        "name": line.name,
        "played": row.played,
        "points": json_number(row.points),
        "score": None if row.score is None else json_number(row.score),
        "tiebreaks": {key: json_number(value) for key, value in row.tiebreaks.items()},
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
        "byes": row.byes,
        "attended": row.attended,
        "movement": row.movement,
        "bonus": json_number(row.account.bonus),
        "value": row.account.value,
        "games": {game: json_number(points) for game, points in row.games.items()},
        "sessions": [cell and _cell_as_json(cell) for cell in row.account.cells],
    }


def _cell_as_json(cell: SeasonCell) -> dict[str, Any]:
    return {
        "presence": cell.presence.value,
        "points": json_number(cell.points),
        "counted": json_number(cell.counted),
        "dropped": cell.dropped,
    }


def season_export(table: SeasonTable) -> ExportTable:
    """A column for each session, with what was earned there; `dropped` is what doesn't count."""
    figures = ["rank", "player", "name", "played", "points", "score", "wins", "attended"]
    figures += ["bonus", *(["value"] if table.record.settings.points_by == "ladder" else [])]
    games = table.games if len(table.games) > 1 else []
    document = table_as_json(table)
    rows = []
    for line, record in zip(table.lines, document["results"], strict=True):
        cells = line.row.account.cells
        dropped = None if table.totals_only else sum(x.points - x.counted for x in cells if x)
        earned = [cell.points if cell and is_scored(cell) else None for cell in cells]
        by_game = [line.row.games[game] for game in games]
        rows.append([*(record[key] for key in figures), dropped, *by_game, *earned])
    dates = [session.date.isoformat() for session in table.sessions]
    return ExportTable(_("Season table"), [*figures, "dropped", *games, *dates], rows, document)
