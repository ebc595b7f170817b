"""A season's table as JSON, as text for a chat, and as rows for a spreadsheet."""

from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract.values import json_number
from league.engine.seasons.absences_and_drops import is_scored
from league.engine.seasons.cells import SeasonCell
from league.files import ExportTable
from league.queries.figures import plain_figure
from league.queries.seasons.table import SeasonLine, SeasonTable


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
        "partner": line.partner,
        "name": line.name,
        "class_name": line.season_class and line.season_class.name,
        "played": row.played,
        "points": json_number(row.points),
        "score": None if row.score is None else json_number(row.score),
        "tiebreaks": {key: json_number(value) for key, value in row.tiebreaks.items()},
        "counters": {name: json_number(value) for name, value in row.counters.items()},
        "average": None if row.average is None else json_number(row.average),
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


def table_as_text(table: SeasonTable) -> str:
    """Empty before the first result."""
    blocks = [
        "\n".join([each.title, *map(_line_as_text, each.lines)]).strip() for each in table.classes
    ]
    return "\n\n".join([table.title, *blocks]) if blocks else ""


def _line_as_text(line: SeasonLine) -> str:
    rank = f"{line.rank}." if line.rank else "–"
    return f"{rank} {line.name}: {plain_figure(line.row.points)}"


def season_export(table: SeasonTable) -> ExportTable:
    """A column for each session, with what was earned there; `dropped` is what doesn't count."""
    figures = ["rank", "player", "name", "played", "points", "score", "wins", "attended"]
    settings = table.record.settings
    used = {
        "bonus": True,
        "value": settings.points_by == "ladder",
        "average": settings.points_by == "own_average",
        "partner": settings.lines == "couples",
        "class_name": any(line.season_class for line in table.lines),
    }
    figures += [key for key, is_used in used.items() if is_used]
    counters = [] if table.totals_only else settings.counters
    games = table.games if len(table.games) > 1 else []
    document = table_as_json(table)
    rows = []
    for line, record in zip(table.lines, document["results"], strict=True):
        cells = line.row.account.cells
        dropped = None if table.totals_only else sum(x.points - x.counted for x in cells if x)
        earned = [cell.points if cell and is_scored(cell) else None for cell in cells]
        columns = [*(line.row.games[game] for game in games), *line.row.counters.values()]
        rows.append([*(record[key] for key in figures), dropped, *columns, *earned])
    dates = [session.date.isoformat() for session in table.sessions]
    headings = [*figures, "dropped", *games, *counters, *dates]
    return ExportTable(_("Season table"), headings, rows, document)
