from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.files import EntriesFile, EntryRow, name_key
from league.models import Entry, EntryPlayer, Tournament
from league.queries.access import Actor
from league.queries.signups import places_of, without_entry
from league.services.audit import audit
from league.services.changes import changing
from league.services.imports.anonymised import warn_of_old_names
from league.services.imports.entry_book import EntryBook, fit_to_pairs
from league.services.imports.planning import Import, Plan, Save
from league.services.imports.refusals import in_rows
from league.services.imports.report import ImportReport, OnApplied
from league.services.imports.roster import as_partners
from league.services.imports.stored import Stored, read_tournaments
from league.services.input_checks import inside
from league.services.progress import Progress, no_progress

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

    importing = import_into(tournament, range(0), parsed.warnings, len(parsed.entries), fill, by)
    report = importing.run(dry_run=dry_run, progress=progress, on_applied=on_applied)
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


def _with_new_notes(book: EntryBook, rows: Mapping[int, EntryRow]) -> list[Entry]:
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
