from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.files import EntriesFile, EntryRow, Person, name_key
from league.models import Entry, EntryPlayer, Tournament
from league.models.entries import bot_name, joined
from league.queries.access import Actor
from league.queries.games import players_per_entry
from league.queries.signups import places_of, without_entry
from league.services.audit import audit
from league.services.categories import CategorySpelling
from league.services.changes import changing
from league.services.entries import Door, EntryDetails, welcome
from league.services.imports.anonymised import require_no_old_pairs, warn_of_old_names
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.report import ImportReport, OnApplied, bad_row, in_rows
from league.services.imports.roster import as_partners
from league.services.imports.stored import KnownEntry, Stored, read_tournaments
from league.services.input_checks import inside
from league.services.progress import Progress, no_progress
from league.services.stages import options_for_pairs

NOTED = ("has_paid", "categories", "rating")


def import_entries(
    tournament: Tournament,
    parsed: EntriesFile,
    *,
    by: Actor,
    dry_run: bool = False,
    progress: Progress = no_progress,
    on_applied: OnApplied | None = None,
) -> ImportReport:
    """Enters each row that isn't entered yet, and creates the players whom the club lacks.

    An entry that is there already takes what the sheet says of its fee, categories and rating.
    """

    def fill(plan: Plan, stored: Stored) -> Save:
        if all(len(row.players) == 2 for row in parsed.entries):
            fit_to_pairs(stored)
        book = EntryBook(plan, stored)
        rows = [replace(row, players=as_partners(row.players, book.size)) for row in parsed.entries]
        book.find_players([person for row in rows for person in row.players])
        known, new = {}, []
        for row in plan.counting(rows):
            if entry := book.entry_of(row.players):
                known[entry] = row
                book.warn_if_different(row, entry)
            else:
                new.append(row)
        updated = _with_new_notes(book, known)
        plan.report.updated_entries = len(updated)
        plan.report.unchanged = len(rows) - len(new) - len(updated)
        book.add(rows)
        warn_of_old_names(plan.roster)
        _warn_of_the_limit(plan, tournament)
        _warn_of_signups(plan, tournament, new)

        def save() -> None:
            plan.rows.save(Entry, EntryPlayer)
            book.welcome()
            if updated:
                Entry.objects.bulk_update(updated, NOTED, batch_size=500)
                audit(by, "entries.updated", tournament, entries=[each.pk for each in updated])

        return save

    job = import_into(tournament, range(0), parsed.warnings, len(parsed.entries), fill, by)
    report = job.run(dry_run=dry_run, progress=progress, on_applied=on_applied)
    tournament.refresh_from_db()
    return report


def _warn_of_the_limit(plan: Plan, tournament: Tournament) -> None:
    limit = tournament.signup_settings.limit
    if limit and plan.report.new_entries:
        taken = places_of(tournament).taken + len(plan.report.new_entries)
        if taken > limit:
            message = _("That makes %(taken)s entries, and the limit is %(limit)s.")
            plan.report.warnings.append(message % {"taken": taken, "limit": limit})


def _warn_of_signups(plan: Plan, tournament: Tournament, new: Sequence[EntryRow]) -> None:
    """A name that stands for no player yet would move up as a second guest."""
    unmatched = without_entry(tournament).filter(links=None).values_list("names", flat=True)
    in_line = {name_key(name) for names in unmatched for name in names}
    for row in new if in_line else ():
        for person in row.players:
            if name_key(person.name) in in_line:
                message = _(
                    "%(name)s has also signed up. Match that sign-up to this player, "
                    "or they may be entered twice."
                )
                plan.report.warn(row.row, message % {"name": person.name})


def _with_new_notes(book: "EntryBook", rows: Mapping[int, EntryRow]) -> list[Entry]:
    """The entries that their rows change, not yet saved. An empty cell changes nothing."""
    noted = {entry: row for entry, row in rows.items() if row.notes.given()}
    if not noted:
        return []
    entries = book.stored.tournament.entries
    changed = []
    for stored in book.plan.read(lambda: list(entries.values("id", *NOTED))):
        if (row := noted.get(stored["id"])) is None:
            continue
        new = {**stored, **row.notes.given()}
        with in_rows([row.row]), inside(0):
            new["categories"] = book.spelling.checked(new["categories"])
        if new != stored:
            changed.append(Entry(**new))
            if stored["has_paid"] and not new["has_paid"]:
                message = ngettext(
                    "%(entry)s was ticked off as paid, and this sheet undoes that.",
                    "%(entry)s were ticked off as paid, and this sheet undoes that.",
                    book.people_named(stored["id"]),
                )
                book.plan.report.warn(row.row, message % {"entry": book.names[stored["id"]]})
    return changed


def import_into(
    tournament: Tournament,
    rounds: range,
    warnings: Sequence[str],
    steps: int,
    fill: Callable[[Plan, Stored], Save],
    by: Actor,
) -> Import:
    """An import that changes one tournament, and needs to know the tables of these `rounds`."""
    itself = Tournament.objects.filter(pk=tournament.pk)

    def fill_one(plan: Plan) -> Save:
        stored = read_tournaments(plan, [tournament.pk], rounds).get(tournament.pk)
        if stored is None:
            raise Tournament.DoesNotExist
        before = stored.tournament.options
        save = fill(plan, stored)
        options = stored.tournament.options

        def save_one() -> None:
            if options != before:
                itself.update(options=options)
            with changing(stored.tournament, by=by):
                save()

        return save_one

    return Import(tournament.club, itself, warnings, steps, fill_one, by)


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
