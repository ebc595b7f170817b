"""A list of players: a form's answers, a member list, or lines from a chat."""

import re
from dataclasses import dataclass, replace

from gameplugins.contract import _
from league.files.chatter import is_nobody
from league.files.choices import Choices
from league.files.errors import quoted
from league.files.grid import Source
from league.files.headings import ColumnRole, Heading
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
from league.files.outline import FileOutline, GridRow
from league.files.people import (
    NAME_ROLES,
    Person,
    drop_unused_names,
    has_addresses,
    is_particle,
    is_second_player,
    name_key,
    person_columns,
    split_partners,
    with_ampersands,
)
from league.files.questions import Question

ROLES = (*NAME_ROLES, ColumnRole.EMAIL)
_COUPLE = re.compile(r" (&|/|\+|en|and) ")


@dataclass(frozen=True)
class PlayersFile:
    players: tuple[Person, ...]
    warnings: tuple[str, ...]
    outline: FileOutline


def read_players(source: Source, choices: Choices | None = None) -> PlayersFile:
    """Each person once, in the file's order. Raises `UnreadableFile`."""
    with open_list(source, choices or Choices(), ROLES) as layout:
        headed = layout.heading_row or layout.chosen
        found = _from_columns(layout) if headed else _from_list(layout)
        people = _without_repeats(layout, _couples_apart(layout, found))
        if not people:
            raise no_names(layout)
        return PlayersFile(tuple(people), layout.all_warnings(), layout.outline())


def _from_columns(layout: TableLayout) -> list[Person]:
    if not layout.chosen:
        drop_columns_of_others(layout)
        drop_unused_names(layout)
        _settle_emails(layout)
    columns = person_columns(layout)
    if not columns:
        raise layout.ask(_("No column with names was found. Choose the columns."))
    firsts = [min(each.values()) for each in columns]
    unmarked = [index for index in firsts if not is_second_player(layout.columns[index])]
    if len(unmarked) > 1 and not layout.chosen:
        raise layout.rivals(unmarked[0], unmarked[1])
    emails: list[int | None] = [*layout.having(ColumnRole.EMAIL)]
    if len(columns) == 1:
        emails = [layout.single(ColumnRole.EMAIL)]
    reserves, people = keep_sign_ups(layout), []
    for row in layout.body:
        people += _somebodies(layout, row, people_in_columns(layout, row, columns, emails))
    return people + reserves


def _somebodies(layout: TableLayout, row: GridRow, found: list[Person]) -> list[Person]:
    if not found:
        skip_nameless(layout, row)
    people = [each for each in found if layout.is_ticked(row) or not is_nobody(each.name)]
    if nobodies := [each.name for each in found if each not in people]:
        message = _("%(cell)s is no name and was left out.") % {"cell": quoted(nobodies[0])}
        if people:
            layout.warn(row, message)
            layout.skip_cells(row, [n for n, cell in enumerate(row.cells) if cell in nobodies])
        else:
            layout.skip(row, message, _("No name"))
    return people


def _couples_apart(layout: TableLayout, people: list[Person]) -> list[Person]:
    """In a list of pairs "Ada & Luis" is two players. Among single names, it may be one."""
    couples = {
        x: names
        for x in people
        if _COUPLE.search(with_ampersands(x.name)) and (names := split_partners(x.name))
    }
    default = "two" if 2 * len(couples) > len(people) else "one"
    options = {"two": _("Separate players"), "one": _("One player")}
    apart = []
    for person in people:
        if person in couples:
            text = _("%(line)s looks like more than one person.") % {"line": quoted(person.name)}
            question = Question(f"couple-{person.row}", text, options, person.row, default)
            if layout.answer(question) == "two":
                known = (name for name in couples[person] if not is_nobody(name))
                apart += [Person(person.row, name) for name in known]
                continue
        apart.append(person)
    return apart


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
    keep_sign_ups(layout)
    rows, people = layout.body, []
    for row in rows:
        found = people_listed(layout, row)
        one_line_of_names = (
            len(rows) == 1 and len(found) > 2 and not any(is_particle(x.name) for x in found)
        )
        if sum(not is_nobody(x.name) for x in found) > 1 and not one_line_of_names:
            raise layout.ask(
                _("More than one cell could be the name. Add headings, or choose the columns."), row
            )
        people += _somebodies(layout, row, found)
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
        warn_of_repeat(layout, person.row, person.name, kept[same].row)
        if person.email and not kept[same].email:
            kept[same] = replace(kept[same], email=person.email)
            namesakes[person.email] = namesakes.pop("")
    return kept
