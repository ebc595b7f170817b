"""Imports of users' files. Each is all or nothing, and a second run adds nothing.

Read the file first, then preview it, then import it:

    parsed = read_results(upload, choices)      # league.files; raises UnreadableFile
    report = import_results(tournament, parsed, by=user, dry_run=True)
    report = import_results(tournament, parsed, by=user)

`parsed` holds what was understood, and the `ImportReport` what is or would be created. A dry run
is the import's plan, which takes no write lock. It raises what the real one would: `Forbidden`, or
an `InvalidInput` or a `Conflict` whose message names the row. Between the two requests, keep the
file's bytes and the `Choices`. Call an import outside any transaction, or it plans under its lock.

`progress` hears how far the plan has come. `on_applied` is called just before the import commits.
"""

from league.services.imports.entries import import_entries
from league.services.imports.fixtures import check_fixture_import, import_fixtures
from league.services.imports.importers import IMPORTERS, Importer
from league.services.imports.json_report import as_json
from league.services.imports.players import import_players
from league.services.imports.plays import import_plays
from league.services.imports.report import ImportReport
from league.services.imports.results import check_results_import, import_results
from league.services.imports.seasons import import_season_results

# Its name in 0.1.0.
Report = ImportReport

__all__ = [
    "IMPORTERS",
    "ImportReport",
    "Importer",
    "Report",
    "as_json",
    "check_fixture_import",
    "check_results_import",
    "import_entries",
    "import_fixtures",
    "import_players",
    "import_plays",
    "import_results",
    "import_season_results",
]
