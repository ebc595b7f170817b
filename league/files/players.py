"""A list of players: a form's answers, a member list, or lines from a chat."""

from dataclasses import dataclass, replace

from gameplugins.contract import _
from league.files.errors import Choices, FileOutline, UnreadableFile
from league.files.grid import Source
from league.files.headings import ColumnRole, Heading
from league.files.layout import TableLayout, open_table
from league.files.people import (
    NAME_ROLES,
    Person,
    drop_unused_names,
    has_addresses,
    is_particle,
    is_second_player,
    listed_people,
    listed_rows,
    name_key,
    person_columns,
    read_person,
)

ROLES = (*NAME_ROLES, ColumnRole.EMAIL)


@dataclass(frozen=True)
class PlayersFile:
    players: tuple[Person, ...]
    warnings: tuple[str, ...]
    outline: FileOutline


def read_players(source: Source, choices: Choices | None = None) -> PlayersFile:
    """Each person once, in the file's order. Raises `UnreadableFile`."""
    with open_table(source, choices or Choices(), ROLES) as layout:
        headed = layout.heading_row or layout.chosen
        people = _without_repeats(layout, _from_columns(layout) if headed else _from_list(layout))
        if not people:
            raise UnreadableFile(_("The file has no names in it."), question="columns")
        return PlayersFile(tuple(people), layout.all_warnings(), layout.outline())


def _from_columns(layout: TableLayout) -> list[Person]:
    if not layout.chosen:
        drop_unused_names(layout)
        _settle_emails(layout)
    columns = person_columns(layout)
    if not columns:
        raise layout.ask(_("No column with names was found. Choose the columns."))
    firsts = [min(each.values()) for each in columns]
    unmarked = [index for index in firsts if not is_second_player(layout.columns[index])]
    if len(unmarked) > 1 and not layout.chosen:
        raise layout.rivals(unmarked[0], unmarked[1])
    emails = (
        layout.having(ColumnRole.EMAIL) if len(columns) > 1 else [layout.single(ColumnRole.EMAIL)]
    )
    people: list[Person] = []
    for row in layout.body:
        found = [
            read_person(layout, row, each, emails[n] if n < len(emails) else None)
            for n, each in enumerate(columns)
        ]
        if not any(found):
            layout.warn(row, _("This row has no name and was skipped."))
        people += filter(None, found)
    return people


def _settle_emails(layout: TableLayout) -> None:
    """Keeps the columns that hold addresses, whatever their headings say."""
    if len(headed := layout.having(ColumnRole.EMAIL)) > 1:
        layout.drop([index for index in headed if not has_addresses(layout, index)])
    if len(headed := layout.having(ColumnRole.EMAIL)) > 1 and len(person_columns(layout)) == 1:
        # A form records the account's address, and then asks for the one to use.
        own = [index for index in headed if not layout.columns[index].partner] or headed
        best = max(own, key=lambda n: (len(layout.values(n)), not layout.columns[n].exact))
        layout.drop([index for index in headed if index != best])
    if not headed and layout.heading_row:
        for index, text in enumerate(layout.heading_row.cells[:30]):
            if not text and has_addresses(layout, index):
                layout.columns[index] = Heading(ColumnRole.EMAIL)
                return


def _from_list(layout: TableLayout) -> list[Person]:
    rows = listed_rows(layout)
    people = []
    for row in rows:
        found = listed_people(row)
        one_line_of_names = (
            len(rows) == 1 and len(found) > 2 and not any(is_particle(x.name) for x in found)
        )
        if len(found) > 1 and not one_line_of_names:
            raise layout.ask(
                _("More than one cell could be the name. Add headings, or choose the columns."), row
            )
        if not found:
            layout.warn(row, _("This row has no name and was skipped."))
        people += found
    return people


def _without_repeats(layout: TableLayout, people: list[Person]) -> list[Person]:
    """A couple may share an address, and two people a name, but nobody shares both."""
    kept: list[Person] = []
    positions: dict[str, dict[str, int]] = {}  # by name, then by address
    for person in people:
        namesakes = positions.setdefault(name_key(person.name), {})
        first = next(iter(namesakes.values()), None)
        same = namesakes.get(person.email, namesakes.get("")) if person.email else first
        if same is None:
            if first is not None:
                message = _(
                    "Row %(row)s: %(name)s is also in row %(first)s, with another email address. "
                    "They count as two people."
                )
                where = {"row": person.row, "name": person.name, "first": kept[first].row}
                layout.warnings.append(message % where)
            namesakes[person.email] = len(kept)
            kept.append(person)
            continue
        layout.warnings.append(
            _("Row %(row)s: %(name)s is already in row %(first)s and counts once.")
            % {"row": person.row, "name": person.name, "first": kept[same].row}
        )
        if person.email and not kept[same].email:
            kept[same] = replace(kept[same], email=person.email)
            namesakes[person.email] = namesakes.pop("")
    return kept
