"""Gathers the lines of a results file into tables."""

import datetime
from collections.abc import Hashable, Iterable
from dataclasses import replace

from gameplugins.contract import _
from league.files.errors import Choices, UnreadableFile, at_row
from league.files.grid import Source
from league.files.headings import ColumnRole
from league.files.layout import TableLayout, open_table
from league.files.people import name_key
from league.files.results.columns import ROLES, side_columns
from league.files.results.lines import LineReader, ResultLine, UnplayedNote
from league.files.results.records import ResultsFile, SideRow, TableRow

MAX_AT_TABLE = 64


def read_results(
    source: Source, choices: Choices | None = None, *, as_plays: bool = False
) -> ResultsFile:
    """Every table that has a result. Raises `UnreadableFile`.

    Read `as_plays`, a log may mix games, and a table needs no opponent and no scores.
    """
    choices = choices or Choices()
    with open_table(source, choices, ROLES, also=(ColumnRole.TEAM,)) as layout:
        sides = side_columns(layout)
        layout.settle_error_cells()
        lines = LineReader(layout, sides, choices)
        if len(sides) == 1 and lines.table is None and lines.game is None:
            raise layout.ask(_("No column says who sat at which table. Choose the columns."))
        groups = _by_table(lines) if len(sides) == 1 else [[line] for line in lines]
        tables = [table for group in groups if (table := _table(layout, group, as_plays))]
        if not tables:
            raise UnreadableFile(_("The file has no results in it."))
        tables.sort(key=lambda table: (table.date or datetime.date.min, table.round or 0))
        if not as_plays and len({table.game.casefold() for table in tables} - {""}) > 1:
            raise layout.ask(_("This file has several games. Import it as plays."))
        _check_one_table_each(tables)
        return ResultsFile(tuple(tables), layout.all_warnings(), layout.outline())


def _by_table(lines: Iterable[ResultLine]) -> list[list[ResultLine]]:
    groups: dict[Hashable, list[ResultLine]] = {}
    above: ResultLine | None = None
    for line in lines:
        when = (line.date, line.round, line.game)
        if line.note is UnplayedNote.BYE:
            groups.setdefault((when, "bye", line.table, line.side or line.row), []).append(line)
            continue
        if line.table is None and not line.game:
            if above is None or (above.date, above.round, above.game) != when:
                raise UnreadableFile(_("This row has no table."), row=line.row)
            line = replace(line, table=above.table)
        group = groups.setdefault((when, line.table), [])
        group.append(line)
        if len(group) > MAX_AT_TABLE:
            raise UnreadableFile(_("This table has too many players."), row=line.row)
        above = line
    return list(groups.values())


def _table(layout: TableLayout, lines: list[ResultLine], as_plays: bool) -> TableRow | None:
    first, notes, sides = lines[0], {line.note for line in lines}, _sides(lines)
    table = TableRow(first.row, first.round, first.date, first.table, sides, game=first.game)
    if as_plays:
        return table
    unscored = [side for side in sides if side.score is None]
    if len(sides) == 1:
        name = {"name": sides[0].players[0].name}
        if UnplayedNote.BYE not in notes:
            if not unscored or UnplayedNote.FORFEIT in notes:
                raise UnreadableFile(
                    _("%(name)s is alone at this table. Add the opponent, or the note “bye”.")
                    % name,
                    row=first.row,
                )
            message = _("%(name)s is alone at this table, which counts as a bye.") % name
            layout.warnings.append(at_row(first.row, message))
        return replace(table, bye=True, bye_points=first.bye_points)
    if UnplayedNote.BYE in notes:
        raise UnreadableFile(_("A bye is a table of one, but this one has more."), row=first.row)
    playing = [side for side in sides if not side.noted_forfeit]
    if len(unscored) == len(playing) == len(sides) and not table.has_places_only:
        layout.warnings.append(at_row(first.row, _("This table has no scores and was skipped.")))
        return None
    scored = any(side.score is not None for side in playing)
    for side in playing:
        if side.score is None and scored:
            person = side.players[0]
            raise UnreadableFile(
                _("%(name)s has no score.") % {"name": person.name}, row=person.row
            )
    return replace(table, stopped=UnplayedNote.STOPPED in notes)


def _sides(lines: list[ResultLine]) -> tuple[SideRow, ...]:
    """Rows with the same `side` are partners. Their score stands in one row, or in each."""
    sides: dict[Hashable, SideRow] = {}
    for line in lines:
        for position, side in enumerate(line.sides):
            key = line.side or (line.row, position)
            if other := sides.get(key):
                if None not in (side.score, other.score) and side.score != other.score:
                    raise UnreadableFile(
                        _("%(name)s and %(partner)s share a side but have different scores.")
                        % {"name": side.players[0].name, "partner": other.players[0].name},
                        row=line.row,
                    )
                side = SideRow(
                    other.players + side.players,
                    side.score if other.score is None else other.score,
                    other.noted_forfeit or side.noted_forfeit,
                    other.entries + side.entries,
                    other.place or side.place,
                )
            sides[key] = side
    return tuple(sides.values())


def _check_one_table_each(tables: list[TableRow]) -> None:
    """Nobody plays twice in a round. On a date without rounds, only twice at a table is wrong."""
    seen: dict[Hashable, int] = {}
    for table in tables:
        for person in (person for side in table.sides for person in side.players):
            key = (table.date, table.round or -table.row, name_key(person.name))
            if key in seen:
                raise UnreadableFile(
                    _("%(name)s already plays in row %(first)s, in the same round.")
                    % {"name": person.name, "first": seen[key]},
                    row=person.row,
                )
            seen[key] = person.row
