"""Which entries sit at each table of a results file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from league.engine.formats.base import Table
from league.files import EntryRow, SideRow, TableRow, name_key
from league.models.entries import joined
from league.services.imports.anonymised import require_no_old_pairs, require_no_old_tables
from league.services.imports.entry_book import EntryBook, wrong_size
from league.services.imports.refusals import bad_row
from league.services.imports.roster import as_partners
from league.services.stages import options_for_pairs


@dataclass(frozen=True)
class StandIn:
    """Someone who played for an entry of which they aren't a member now."""

    side: int
    position: int
    player: int


@dataclass(frozen=True)
class TableLineup:
    table: TableRow
    sides: Table
    stand_ins: tuple[StandIn, ...]


def line_up(book: EntryBook, tables: Sequence[TableRow], seats: int) -> list[TableLineup]:
    """Plans the players and entries that are missing. A side has `seats` players."""
    written = [
        [list(_entries_on(book, side, seats, bye=table.bye)) for side in table.sides]
        for table in book.plan.counting(tables)
    ]
    rows = [row for table in written for side in table for row in side]
    book.find_players([person for row in rows for person in row.players])
    at_tables = (
        {player for side in sides for row in side for player in book.player_ids(row.players)}
        for sides in written
    )
    require_no_old_tables(book.roster, book.stored, zip(tables, at_tables, strict=True))
    wanted = _to_enter(book, rows)
    _require_same_partners(book, wanted)
    book.add(wanted)
    # A file may give a name to an entry that has another one here.
    aliases = {name_key(row.name): book.entry_of(row.players) for row in rows if row.name}

    def entry_for(row: EntryRow) -> int:
        entry = book.named(row.name) or book.entry_of(row.players) or aliases[name_key(row.name)]
        assert entry is not None
        return entry

    lineups = []
    for table, sides in zip(tables, written, strict=True):
        seated = [[(row, entry_for(row)) for row in side] for side in sides]
        stand_ins = (
            StandIn(index, order * book.size + position, player)
            for index, side in enumerate(seated)
            for order, (row, entry) in enumerate(side)
            if row.name and book.entry_of(row.players) != entry
            for position, player in enumerate(book.player_ids(row.players))
        )
        ids = tuple(tuple(entry for _row, entry in side) for side in seated)
        lineups.append(TableLineup(table, ids, tuple(stand_ins)))
    return lineups


def _entries_on(book: EntryBook, side: SideRow, seats: int, *, bye: bool) -> Iterator[EntryRow]:
    """One entry or, where partners are drawn, one for each player."""
    first = side.players[0]
    is_entry_name = len(side.players) == 1 and not book.roster.knows(first.name)
    if is_entry_name and seats == book.size and book.named(first.name):
        yield EntryRow(first.row, (), first.name)
        return
    people = as_partners(side.players, seats)
    if len(people) != seats and not (bye and len(people) == book.size):
        message, tournament = wrong_size(people, seats), book.stored.tournament
        if len(people) == 2 and book.entries and seats == 1:
            can_be_pairs = options_for_pairs(tournament) != tournament.options
            message = f"{message} {_way_out(book)}" if can_be_pairs else message
        raise bad_row(first.row, message)
    for start in range(0, len(people), book.size):
        name = next(filter(None, side.entries[start : start + book.size]), "")
        yield EntryRow(people[start].row, people[start : start + book.size], name)


def _to_enter(book: EntryBook, rows: Sequence[EntryRow]) -> list[EntryRow]:
    """An entry whose players change under one name gets those of its last match."""
    latest = {name_key(row.name): row for row in rows if row.name}
    wanted = []
    for row in rows:
        if not book.named(row.name):
            last = latest[name_key(row.name)] if row.name else row
            is_default = last.name == joined(person.name for person in last.players)
            wanted.append(EntryRow(last.row, last.players) if is_default else last)
    return wanted


def _require_same_partners(book: EntryBook, rows: Sequence[EntryRow]) -> None:
    """A stored pair stays together. An anonymised partner is the likelier cause, if any."""
    for row in rows if book.size == 2 else ():
        players = book.player_ids(row.players)
        if not book.entered.isdisjoint(players) and not book.entry_of(row.players):
            require_no_old_pairs(book.roster, book.by_players, {frozenset(players): row})
            message = _("%(names)s play together, but this tournament has other, fixed pairs.")
            names = {"names": joined(person.name for person in row.players)}
            former = _former_name(book, set(players))
            raise bad_row(row.row, f"{message % names} {_way_out(book)}", **former)


def _former_name(book: EntryBook, players: set[int]) -> dict[str, str]:
    """A name that is new to the club, beside one of a stored pair, may be that of the other."""
    new, names = min(players), book.roster.names
    for pair in book.by_players if new < 0 else ():
        if max(players) in pair and len(others := pair - players) == 1:
            return {"name": names[new], "stored": names[min(others)]}
    return {}


def _way_out(book: EntryBook) -> str:
    """Only a tournament with no entries takes its shape from a file."""
    tournament = book.stored.tournament
    if tournament.club_session_id is None:
        return _("If that is right, import the whole file into a new tournament.")
    message = _(
        "If that is right, have an owner delete the tournament “%(name)s”, "
        "and import the whole file into the season."
    )
    return message % {"name": tournament.name}
