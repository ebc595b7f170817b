"""A tournament's entries: one player, a pair or a team in each row."""

from dataclasses import dataclass, field, replace

from gameplugins.contract import _
from league.files.chatter import is_nobody
from league.files.choices import Choices
from league.files.entry_notes import NOTE_ROLES, EntryNotes, NoteReader, find_note_columns
from league.files.errors import UnreadableFile, quoted
from league.files.grid import Source
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.lists import (
    drop_columns_of_others,
    keep_sign_ups,
    no_names,
    open_list,
    people_in_columns,
    people_listed,
    skip_nameless,
    warn_of_repeat,
)
from league.files.numbers import counting_number
from league.files.outline import FileOutline, GridRow
from league.files.people import (
    NAME_ROLES,
    Person,
    checked_name,
    drop_unused_names,
    has_addresses,
    is_second_player,
    name_key,
    person_columns,
    split_partners,
)

ROLES = (
    *NAME_ROLES,
    ColumnRole.EMAIL,
    ColumnRole.ENTRY,
    ColumnRole.TEAM,
    ColumnRole.SEED,
    *NOTE_ROLES,
)


@dataclass(frozen=True, slots=True)
class EntryRow:
    row: int
    players: tuple[Person, ...]
    name: str = ""
    team: str = ""
    seed: int | None = None
    notes: EntryNotes = field(default_factory=EntryNotes)


@dataclass(frozen=True)
class EntriesFile:
    entries: tuple[EntryRow, ...]
    warnings: tuple[str, ...]
    outline: FileOutline


def read_entries(source: Source, choices: Choices | None = None) -> EntriesFile:
    """Each entry once, in the file's order. Raises `UnreadableFile`."""
    with open_list(source, choices or Choices(), ROLES) as layout:
        headed = layout.heading_row or layout.chosen
        entries = _without_repeats(layout, _from_columns(layout) if headed else _from_list(layout))
        if not entries:
            raise no_names(layout)
        return EntriesFile(tuple(entries), layout.all_warnings(), layout.outline())


def _from_list(layout: TableLayout) -> list[EntryRow]:
    keep_sign_ups(layout)
    found = ((row, people_listed(layout, row)) for row in layout.body)
    return [EntryRow(row.number, whole) for row, x in found if (whole := _whole(layout, row, x))]


def _whole(layout: TableLayout, row: GridRow, found: list[Person]) -> tuple[Person, ...]:
    """Nobody, where one of the entry's players isn't known yet."""
    found = [each for each in found if each.name != "-"]  # a team that is one short
    if not found:
        skip_nameless(layout, row)
    names = [name for person in found for name in split_partners(person.name) or [person.name]]
    unknown = next(filter(is_nobody, names), None)
    if unknown is None:
        return tuple(found)
    if layout.is_ticked(row):
        return tuple(x for x in found if not is_nobody(x.name)) or tuple(found)
    if known := [name for name in names if not is_nobody(name)]:
        message = _("%(name)s is left out, as %(cell)s is no name. Fill in who plays with them.")
        about = {"name": quoted(" & ".join(known)), "cell": quoted(unknown)}
        layout.skip(row, message % about, _("No partner yet"))
    else:
        message = _("%(cell)s is no name and was left out.") % {"cell": quoted(unknown)}
        layout.skip(row, message, _("No name"))
    return ()


def _from_columns(layout: TableLayout) -> list[EntryRow]:
    if not layout.chosen:
        _settle_columns(layout)
    columns = person_columns(layout)
    if not columns:
        raise layout.ask(_("No column with names was found. Choose the columns."))
    name, team, seed = (
        layout.single(role) for role in (ColumnRole.ENTRY, ColumnRole.TEAM, ColumnRole.SEED)
    )
    emails: list[int | None] = [*layout.having(ColumnRole.EMAIL)]
    teams: dict[str, str] = {}  # each team as it was first spelt
    notes = NoteReader(layout)
    reserves, entries = keep_sign_ups(layout), []
    for row in layout.body:
        if people := _whole(layout, row, people_in_columns(layout, row, columns, emails)):
            labels = (
                checked_name(row[name], row),
                teams.setdefault(name_key(row[team]), checked_name(row[team], row)),
            )
            entries.append(EntryRow(row.number, people, *labels, _seed(row, seed), notes.read(row)))
    return entries + [EntryRow(each.row, (each,)) for each in reserves]


def _settle_columns(layout: TableLayout) -> None:
    find_note_columns(layout)
    drop_columns_of_others(layout)
    headings = {index: layout.columns[index] for index in layout.having(ColumnRole.PLAYER)}
    # Beside "player", "name" is the entry's. Beside only "partner", it is the first player's.
    players = [x for x in headings.values() if x.exact and not x.plain and not x.partner]
    if players and not layout.having(ColumnRole.ENTRY) and not all(x.mark == "2" for x in players):
        for index, each in headings.items():
            if each.plain:
                layout.columns[index] = Heading(ColumnRole.ENTRY)
    drop_unused_names(layout)
    layout.drop([n for n in layout.having(ColumnRole.EMAIL) if not has_addresses(layout, n)])
    _take_pareja_as_partner(layout)
    if not layout.having(*NAME_ROLES):  # "Koppel", with "Ada & Luis" below it
        for index in (layout.having(ColumnRole.ENTRY) or layout.having(ColumnRole.TEAM))[:1]:
            layout.columns[index] = Heading(ColumnRole.PLAYER)
    people = [layout.columns[min(each.values())] for each in person_columns(layout)]
    unmarked = {each for each in people if not is_second_player(each)}
    if len(unmarked) > 1:
        raise layout.ask(_("It isn't clear which columns hold the players. Choose the columns."))
    # Addresses that can't be told apart are better left out than given to the wrong player.
    if len(people) != len(layout.having(ColumnRole.EMAIL)) != 1:
        layout.drop(layout.having(ColumnRole.EMAIL))


def _take_pareja_as_partner(layout: TableLayout) -> None:
    """The word means both a pair and a partner. Beside one player's name, it is the partner."""
    people = person_columns(layout)
    if len(people) != 1 or not layout.heading_row:
        return
    for index in layout.having(ColumnRole.ENTRY):
        cells = [*layout.values(index), *layout.values(min(people[0].values()))]
        names = [cell for cell in layout.values(index) if not is_nobody(cell)]
        is_label = len(set(names)) < len(names) or any(map(str.isdigit, "".join(names)))
        is_pairs = any(len(split_partners(cell)) > 1 for cell in cells)
        if "pareja" in words(layout.heading_row[index]) and names and not (is_label or is_pairs):
            layout.columns[index] = Heading(ColumnRole.PLAYER, partner=True)


def _seed(row: GridRow, column: int | None) -> int | None:
    seed = counting_number(row[column])
    if seed is None and row[column] not in ("", "-"):
        raise UnreadableFile(
            _("%(cell)s is not a seed. Use a whole number from 1.") % {"cell": quoted(row[column])},
            row=row.number,
        )
    return seed


def _without_repeats(layout: TableLayout, entries: list[EntryRow]) -> list[EntryRow]:
    """Both partners often sign the pair up, each naming themselves first."""
    kept: dict[frozenset[str], list[EntryRow]] = {}
    for entry in entries:
        alike = kept.setdefault(frozenset(name_key(each.name) for each in entry.players), [])
        if alike and not _namesake(entry, alike[-1]):
            names = " & ".join(each.name for each in entry.players)
            warn_of_repeat(layout, entry.row, names, alike[-1].row)
            alike[-1] = replace(alike[-1], notes=alike[-1].notes.with_repeat(entry.notes))
        else:
            alike.append(entry)
    return sorted((entry for alike in kept.values() for entry in alike), key=lambda x: x.row)


def _namesake(one: EntryRow, other: EntryRow) -> bool:
    addresses = {one.players[0].email, other.players[0].email}
    return len(one.players) == 1 and len(addresses - {""}) == 2
