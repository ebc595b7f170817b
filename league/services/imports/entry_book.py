"""The entries of a tournament that an import adds entries or results to."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.files import EntryRow, Person, name_key
from league.models import Entry, EntryPlayer
from league.models.entries import bot_name, joined
from league.queries.games import players_per_entry
from league.services.audit import audit
from league.services.categories import CategorySpelling
from league.services.entries import Door, EntryDetails, welcome
from league.services.imports.anonymised import require_no_old_pairs
from league.services.imports.planning import Plan
from league.services.imports.refusals import bad_row, in_rows
from league.services.imports.stored import KnownEntry, Stored
from league.services.stages import options_for_pairs


def fit_to_pairs(stored: Stored) -> None:
    if not stored.seating.entries:
        stored.tournament.options = options_for_pairs(stored.tournament)


class EntryBook:
    """A tournament's entries, stored or planned, by their players and by their names."""

    def __init__(self, plan: Plan, stored: Stored) -> None:
        self.plan = plan
        self.stored = stored
        self.roster = plan.roster
        self.size = players_per_entry(stored.tournament, stored.stages[0])
        self.entries: dict[int, KnownEntry] = {}
        self.members: dict[int, Sequence[int]] = {}
        self.names: dict[int, str] = {}
        self.by_players: dict[frozenset[int], int] = {}
        self.by_name: dict[str, int | None] = {}  # None where two share the name
        self.new: list[Entry] = []
        self.spelling = CategorySpelling(stored.tournament)
        for entry in stored.seating.entries:
            self._note(entry, stored.seating.members.get(entry.id, ()))
        self.entered = {player for players in self.by_players for player in players}

    def _note(self, entry: KnownEntry, players: Sequence[int]) -> None:
        name = entry.name or (
            bot_name(entry.bot) if entry.bot else joined(self.roster.names[x] for x in players)
        )
        self.entries[entry.id], self.members[entry.id], self.names[entry.id] = entry, players, name
        self.by_players[frozenset(players)] = entry.id
        key = name_key(name)
        self.by_name[key] = None if key in self.by_name else entry.id

    def find_players(self, people: Sequence[Person]) -> None:
        self.roster.add(people, preferred=self.entered)

    def named(self, name: str) -> int | None:
        return self.by_name.get(name_key(name)) if name else None

    def people_named(self, entry: int) -> int:
        """As `Entry.people_named`, for an entry that may not be saved yet."""
        return 1 if self.entries[entry].name else len(self.members[entry]) or 1

    def player_ids(self, people: Sequence[Person]) -> list[int]:
        return [self.roster.player_of(person).pk for person in people]

    def entry_of(self, people: Sequence[Person]) -> int | None:
        return self.by_players.get(frozenset(self.player_ids(people)))

    def occupants(self, entry: int) -> Sequence[int | None]:
        """A bot's entry has no players, and takes as many seats as any other."""
        return self.members[entry] or (None,) * self.size

    def warn_if_different(self, row: EntryRow, entry_id: int) -> None:
        entry = self.entries[entry_id]
        given = ((row.name, entry.name), (row.team, entry.team), (row.seed, entry.seed))
        if any(new and new != old for new, old in given):
            message = ngettext(
                "%(entry)s is already entered with another name, team or seed, which stays.",
                "%(entry)s are already entered with another name, team or seed, which stays.",
                self.people_named(entry_id),
            )
            self.plan.report.warn(row.row, message % {"entry": self.names[entry_id]})

    def add(self, rows: Sequence[EntryRow]) -> None:
        """Enters the rows whose players, known to the roster, have no entry together."""
        new: dict[frozenset[int], EntryRow] = {}
        for row in rows:
            if len(row.players) != self.size:
                raise bad_row(row.row, wrong_size(row.players, self.size))
            if (players := frozenset(self.player_ids(row.players))) not in self.by_players:
                new.setdefault(players, row)
        if not new:
            return
        require_no_old_pairs(self.roster, self.by_players, new)
        details = [
            EntryDetails(
                self.player_ids(row.players),
                name=row.name,
                team=row.team,
                seed=row.seed,
                **row.notes.given(),
            )
            for row in new.values()
        ]
        tournament, planned = self.stored.tournament, self.plan.rows
        door = Door(
            tournament,
            self.stored.stages[0],
            names=self.roster.names,
            entered=self.entered,
            seeds=[each.seed for each in self.entries.values()],
        )
        door.spelling = self.spelling  # updated entries may have brought categories too
        with in_rows([row.row for row in new.values()]):
            self.new = door.admit_all(details)
        for entry, each in zip(self.new, details, strict=True):
            pk = planned.keep(entry).pk
            for player in each.players:
                planned.add(EntryPlayer, entry_id=pk, player_id=player, tournament_id=tournament.pk)
            known = KnownEntry(pk, entry.name, entry.team, entry.seed, entry.bot, entry.status)
            self._note(known, each.players)
            self.plan.report.new_entries.append(self.names[pk])

    def welcome(self) -> None:
        """What follows once the new entries of a stored tournament are saved."""
        if self.new:
            tournament = self.stored.tournament
            welcome(self.stored.stages[0], self.new)
            audit(self.plan.by, "entries.imported", tournament, entries=[x.pk for x in self.new])


def wrong_size(people: Sequence[Person], wanted: int) -> str:
    names = {"names": joined(person.name for person in people), "wanted": wanted}
    if wanted == 1:
        return _("%(names)s play together, but this tournament is for single players.") % names
    return _("%(names)s can't be a side, which has %(wanted)s players in this game.") % names
