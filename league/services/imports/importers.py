"""Each kind of import with its reader and its service, for the pages, the API and the command."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from gameplugins.contract import Direction, Json
from league import files
from league.errors import InvalidInput
from league.files import Choices, Source
from league.models import Club, Job, Season, Tournament
from league.services.imports.entries import import_entries
from league.services.imports.fixtures import import_fixtures
from league.services.imports.players import import_players
from league.services.imports.plays import import_plays
from league.services.imports.report import ImportReport
from league.services.imports.results import fitting_stage, import_results
from league.services.imports.seasons import import_season_results, last_evening, rules_for_season


class Importer(NamedTuple):
    into: type[Club | Tournament | Season]
    reader: Callable[..., Any]
    rows: str  # what the parsed file calls them
    run: Callable[..., ImportReport]

    def read(
        self,
        subject: Club | Tournament | Season,
        source: Source,
        choices: Choices,
        games: Source | None = None,
        **keywords: Any,
    ) -> Any:
        """`games` is a fixture list's second file, and the `keywords` are those for `run`."""
        more: dict[str, Any] = {} if games is None else {"games": games}
        if isinstance(subject, Season):
            more |= {"direction": _direction_in(subject, **keywords), "needs_dates": True}
        elif isinstance(subject, Tournament) and self.reader is files.read_results:
            stage = fitting_stage(list(subject.stages.all()))
            more["direction"] = Direction(stage.direction) if stage else None
        return self.reader(source, choices, **more)


IMPORTERS: dict[str, Importer] = {
    Job.Kind.PLAYERS: Importer(Club, files.read_players, "players", import_players),
    Job.Kind.ENTRIES: Importer(Tournament, files.read_entries, "entries", import_entries),
    Job.Kind.RESULTS: Importer(Tournament, files.read_results, "tables", import_results),
    Job.Kind.SEASON_RESULTS: Importer(Season, files.read_results, "tables", import_season_results),
    Job.Kind.FIXTURES: Importer(Tournament, files.read_fixtures, "fixtures", import_fixtures),
    Job.Kind.PLAYS: Importer(Club, files.read_plays, "plays", import_plays),
}


def _direction_in(
    season: Season, *, game: str, options: Json | None = None, winner: str = "", **others: object
) -> Direction | None:
    with suppress(InvalidInput):  # the import will say what is wrong with the game
        last = last_evening(season, game)
        return rules_for_season(season, last, game, options or {}, (), winner).direction
    return None
