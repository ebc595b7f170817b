"""What an import did or would do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from gameplugins.contract import Direction
from league.files.errors import at_row
from league.services.imports.near_names import NearName


@dataclass
class ImportReport:
    warnings: list[str] = field(default_factory=list)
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
    direction: Direction | None = None  # by which results are won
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
