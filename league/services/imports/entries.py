from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from league.files import EntriesFile, EntryRow, Person, name_key
from league.models import Entry, Tournament
from league.models.entries import joined
from league.queries.access import Actor
from league.queries.entries import entries_of
from league.queries.games import players_per_entry
from league.services.audit import audit
from league.services.entries import EntryDetails, enter
from league.services.imports.anonymised import require_no_old_pairs, warn_of_old_names
from league.services.imports.report import ImportReport, OnApplied, bad_row, importing, in_rows
from league.services.imports.roster import Roster, as_partners
from league.services.progress import Progress, no_progress
from league.services.stages import make_room_for_pairs


@transaction.atomic
def import_entries(
    tournament: Tournament,
    parsed: EntriesFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Enters each row that isn't entered yet, and creates the players whom the club lacks."""
    report = ImportReport(list(parsed.warnings))
    with importing(tournament, report, by=by, dry_run=dry_run):
        if all(len(row.players) == 2 for row in parsed.entries):
            make_room_for_pairs(tournament)
        book = EntryBook(tournament, report)
        rows = [replace(row, players=as_partners(row.players, book.size)) for row in parsed.entries]
        book.roster.add((person for row in rows for person in row.players), by=by)
        for row in rows:
            if entry := book.entry_of(row.players):
                report.unchanged += 1
                _warn_if_different(row, entry, report)
        book.add(rows, by=by)
        warn_of_old_names(report, tournament.club)
    progress(1, 1)
    if on_applied and not dry_run:
        on_applied(report)
    return report


def _warn_if_different(row: EntryRow, entry: Entry, report: ImportReport) -> None:
    given = ((row.name, entry.name), (row.team, entry.team), (row.seed, entry.seed))
    if any(new and new != old for new, old in given):
        message = _("%(entry)s is already entered with another name, team or seed, which stays.")
        report.warn(row.row, message % {"entry": entry})


class EntryBook:
    """A tournament's entries, by their players and by their names. The caller holds its lock."""

    def __init__(self, tournament: Tournament, report: ImportReport) -> None:
        self.tournament = tournament
        self.report = report
        self.size = players_per_entry(tournament)
        self._load()
        entered = {player for players in self.by_players for player in players}
        self.roster = Roster(tournament.club, report, entered=entered)

    def _load(self) -> None:
        self.by_players: dict[frozenset[int], Entry] = {}
        self.by_name: dict[str, Entry | None] = {}  # None where two share the name
        for entry in entries_of(self.tournament):
            self.by_players[frozenset(player.pk for player in entry.players)] = entry
            key = name_key(str(entry))
            self.by_name[key] = None if key in self.by_name else entry

    def named(self, name: str) -> Entry | None:
        return self.by_name.get(name_key(name)) if name else None

    def player_ids(self, people: Sequence[Person]) -> list[int]:
        return [self.roster.player_of(person).pk for person in people]

    def entry_of(self, people: Sequence[Person]) -> Entry | None:
        return self.by_players.get(frozenset(self.player_ids(people)))

    def add(self, rows: Sequence[EntryRow], *, by: Actor) -> None:
        """Enters the rows whose players, known to the roster, have no entry together."""
        new: dict[frozenset[int], EntryRow] = {}
        for row in rows:
            if len(row.players) != self.size:
                raise bad_row(row.row, wrong_size(row.players, self.size))
            if not self.entry_of(row.players):
                new.setdefault(frozenset(self.player_ids(row.players)), row)
        if not new:
            return
        require_no_old_pairs(self.tournament.club, self.by_players, new)
        details = [
            EntryDetails(self.player_ids(row.players), name=row.name, team=row.team, seed=row.seed)
            for row in new.values()
        ]
        with in_rows([row.row for row in new.values()]):
            entries = enter(self.tournament, details)
        audit(by, "entries.imported", self.tournament, entries=[entry.pk for entry in entries])
        self._load()
        self.report.new_entries += [str(self.by_players[players]) for players in new]


def wrong_size(people: Sequence[Person], wanted: int) -> str:
    names = {"names": joined(person.name for person in people), "wanted": wanted}
    if wanted == 1:
        return _("%(names)s play together, but this tournament is for single players.") % names
    return _("%(names)s can't be a side, which has %(wanted)s players in this game.") % names
