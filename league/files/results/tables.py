"""Gathers the lines of a results file into tables."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gameplugins.contract import _
from league.files.errors import UnreadableFile, at_row
from league.files.layout import TableLayout
from league.files.questions import Question
from league.files.results.lines import ResultLine
from league.files.results.notes import UnplayedNote
from league.files.results.records import SideRow, TableRow

MAX_AT_TABLE = 64


def by_table(lines: Iterable[ResultLine]) -> list[list[ResultLine]]:
    """In a log with no rounds, a table's number comes again for the next game at it."""
    numbered = list(_with_tables(lines))
    runs = [list(run) for _key, run in groupby(numbered, _seat)]
    if not any(line.round for line in numbered) and _sits_again(numbered):
        playing = [run for run in runs if run[0].note is not UnplayedNote.BYE]
        if all(len(run) > 1 for run in playing):
            return [_within_limit(run) for run in runs]
    groups: dict[Hashable, list[ResultLine]] = {}
    for line in numbered:
        groups.setdefault(_seat(line), []).append(line)
    return [_within_limit(group) for group in groups.values()]


def by_sitting(lines: Iterable[ResultLine]) -> list[list[ResultLine]]:
    """With no table column, a game's rows follow each other until a player comes again."""
    groups: list[list[ResultLine]] = []
    for _key, run in groupby(lines, _seat):
        seated: set[str] = set()
        for line in run:
            if not seated or seated & line.sides[0].names():
                groups.append([])
                seated = set()
            groups[-1].append(line)
            seated |= line.sides[0].names()
    return [_within_limit(group) for group in groups]


def _with_tables(lines: Iterable[ResultLine]) -> Iterator[ResultLine]:
    above: ResultLine | None = None
    for line in lines:
        if line.note is not UnplayedNote.BYE:
            if line.table is None:
                if above is None or (above.date, above.round) != (line.date, line.round):
                    raise UnreadableFile(_("This row has no table."), row=line.row)
                line = replace(line, table=above.table)
            above = line
        yield line


def _seat(line: ResultLine) -> Hashable:
    bye = (line.side or line.row) if line.note is UnplayedNote.BYE else None
    return line.date, line.round, line.game, line.table, bye


def _sits_again(lines: Sequence[ResultLine]) -> bool:
    return len({(line.date, line.sides[0].names()) for line in lines}) < len(lines)


def _within_limit(lines: list[ResultLine]) -> list[ResultLine]:
    if len(lines) > MAX_AT_TABLE:
        raise UnreadableFile(_("This table has too many players."), row=lines[MAX_AT_TABLE].row)
    return lines


def table_of(lines: Sequence[ResultLine]) -> TableRow:
    first, notes, sides = lines[0], {line.note for line in lines}, _sides(lines)
    is_bye = UnplayedNote.BYE in notes
    if is_bye and len(sides) > 1:
        raise UnreadableFile(_("A bye is a table of one, but this one has more."), row=first.row)
    return TableRow(
        *(first.row, first.round, first.date, first.table, sides),
        bye=is_bye,
        bye_points=first.bye_points,
        stopped=UnplayedNote.STOPPED in notes,
        game=first.game,
    )


def with_results(layout: TableLayout, tables: Sequence[TableRow]) -> Iterator[TableRow]:
    """In a competition, a table needs an opponent and a result for every side."""
    if all(x.is_own_score and x.sides[0].score is not None for x in tables) and tables[1:]:
        text = _("%(name)s is alone at this table, and so is everyone else.")
        text %= {"name": tables[0].sides[0].players[0].name}
        options = {"yes": _("These are scores with no opponents")}
        layout.answer(Question("alone", text, options, tables[0].row))
        yield from tables
        return
    for table in tables:
        sides = table.sides
        playing = [side for side in sides if not side.noted_forfeit]
        unscored = [side for side in playing if side.score is None]
        if table.bye:
            yield table
        elif len(sides) == 1:
            yield _as_bye(layout, table)
        elif len(unscored) == len(sides) and not table.has_places_only:
            message = _("This table has no scores and was skipped.")
            layout.warnings.append(at_row(table.row, message))
        elif 0 < len(unscored) < len(playing):
            person = unscored[0].players[0]
            raise UnreadableFile(
                _("%(name)s has no score.") % {"name": person.name}, row=person.row
            )
        else:
            yield table


def _as_bye(layout: TableLayout, table: TableRow) -> TableRow:
    (side,) = table.sides
    name = {"name": side.players[0].name}
    if side.score is not None or side.noted_forfeit:
        raise UnreadableFile(
            _("%(name)s is alone at this table. Add the opponent, or the note “bye”.") % name,
            row=table.row,
        )
    message = _("%(name)s is alone at this table, which counts as a bye.") % name
    layout.warnings.append(at_row(table.row, message))
    return replace(table, bye=True)


def _sides(lines: Sequence[ResultLine]) -> tuple[SideRow, ...]:
    """Rows with the same `side` are partners. Their score stands in one row, or in each."""
    sides: dict[Hashable, SideRow] = {}
    for count, line in enumerate(lines):
        for position, side in enumerate(line.sides):
            key = line.side or (count, position)
            if other := sides.get(key):
                if None not in (side.score, other.score) and side.score != other.score:
                    raise UnreadableFile(
                        _("%(name)s and %(partner)s share a side but have different scores.")
                        % {"name": side.players[0].name, "partner": other.players[0].name},
                        row=line.row,
                    )
                if side.counters and other.counters and side.counters != other.counters:
                    raise UnreadableFile(
                        _("%(name)s and %(partner)s share a side but have different counters.")
                        % {"name": side.players[0].name, "partner": other.players[0].name},
                        row=line.row,
                    )
                side = SideRow(
                    other.players + side.players,
                    side.score if other.score is None else other.score,
                    other.noted_forfeit or side.noted_forfeit,
                    other.entries + side.entries,
                    other.place or side.place,
                    counters=other.counters or side.counters,
                    resigned=other.resigned or side.resigned,
                )
            sides[key] = side
    return tuple(sides.values())
