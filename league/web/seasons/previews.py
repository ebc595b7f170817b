"""What some settings would do, before they are saved."""

from league.engine.seasons.example import NAMES, example_rows
from league.engine.seasons.settings import SeasonSettings
from league.errors import Conflict
from league.models import Season
from league.queries.rules_in_words.seasons import season_rules
from league.queries.seasons.table import SeasonLine, table_with

PREVIEW_LINES = 10


def preview_of(season: Season, settings: SeasonSettings) -> dict[str, object]:
    """On the season's own results, or else on invented ones."""
    try:
        table = table_with(season, settings.as_json())
    except Conflict as conflict:
        return {"refusal": str(conflict)}
    rules = season_rules(settings, season)
    if table.lines:
        lines = table.classes[0].lines[:PREVIEW_LINES]
        return {"lines": lines, "sessions": table.sessions, "rules": rules}
    is_plain = settings.lines == "players" and not table.sessions
    return (example_of(settings) if is_plain else {}) | {"rules": rules}


def example_of(settings: SeasonSettings) -> dict[str, object]:
    lines = [SeasonLine(x.rank, x.player, NAMES[x.player], x) for x in example_rows(settings)]
    return {"lines": lines, "rules": season_rules(settings), "is_invented": True}
