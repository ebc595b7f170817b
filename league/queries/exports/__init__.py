"""Players, standings, results and fixtures as tables for `league.files.write_table`.

    content = write_table(standings_table(tournament), "xlsx", language=get_language())

Headings are the same in every language, so that scripts and our own readers can rely on them.
The caller checks who may see what.
"""

from league.files import ExportTable
from league.models import Stage, Tournament
from league.queries.exports.fixtures import fixtures_table, games_table
from league.queries.exports.tables import players_table, results_table, standings_table

__all__ = [
    "BY_STAGE",
    "OF_FIXTURES",
    "players_table",
    "results_table",
    "standings_table",
    "tournament_table",
]

BY_STAGE = ("standings", "results")
OF_FIXTURES = {"fixtures": fixtures_table, "games": games_table}


def tournament_table(
    kind: str, tournament: Tournament, stage: Stage | None = None, category: str = ""
) -> ExportTable:
    """Fixtures and games are those of all stages, and only standings have a category."""
    if kind == "standings":
        return standings_table(tournament, stage, category)
    return results_table(tournament, stage) if kind == "results" else OF_FIXTURES[kind](tournament)
