"""The one reader of results. The steps before it bring any shape to the long or the wide form."""

from dataclasses import replace

from gameplugins.contract import Direction, _
from league.files.choices import Choices
from league.files.errors import UnreadableFile
from league.files.grid import Source, read_grid, retyped
from league.files.headings import ColumnRole
from league.files.layout import TableLayout
from league.files.opening import open_grid
from league.files.results import blocks, contents, score_columns, selection
from league.files.results.both_sides import once_each
from league.files.results.columns import ROLES, side_columns
from league.files.results.cross_table import from_cross_table
from league.files.results.evenings import from_evening_columns
from league.files.results.extras import leave_out_extras
from league.files.results.heading_rows import find_headings, pick_sheets
from league.files.results.lines import LineReader
from league.files.results.own_scores import own_scores
from league.files.results.player_columns import (
    from_listed_players,
    from_player_columns,
    split_opponents,
)
from league.files.results.records import ResultsFile, TableRow
from league.files.results.sections import sections_as_columns
from league.files.results.tables import by_sitting, by_table, table_of, with_results
from league.files.results.timing import in_time
from league.files.results.vocabulary import result_heading
from league.files.results.win_flags import read_win_flags
from league.files.results.winners import WinnerColumn, as_a_play, settle_winners, winner_first

# Each works on the file's own layout, in this order.
_TIDYING = (
    blocks.leave_out_beside,
    blocks.follow_headings,
    sections_as_columns,
    blocks.leave_out_remarks,
    blocks.leave_out_undated,
    read_win_flags,
    contents.settle_roles,
    split_opponents,
    contents.guess_roles,
    score_columns.join_sets,
    score_columns.complete_chess_results,
)
# The first that knows the shape gives a view with other rows.
_SHAPES = (from_cross_table, from_evening_columns, from_listed_players, from_player_columns)


def read_results(
    source: Source,
    choices: Choices | None = None,
    *,
    direction: Direction | None = None,
    needs_dates: bool = False,
    as_plays: bool = False,
) -> ResultsFile:
    """Every table that has a result. Raises `UnreadableFile`.

    The game's `direction` tells which winners contradict their scores. Read `as_plays`, a log
    may mix games, its winners are right, and a table needs no opponent and no scores.
    """
    choices = choices or Choices()
    grid = read_grid(source, sheet=choices.sheet, pick=pick_sheets, answers=choices.answers)
    with open_grid(
        retyped(grid, choices.cells),
        choices,
        ROLES,
        also=(ColumnRole.TEAM,),
        vocabulary=result_heading,
        find_headings=find_headings,
    ) as layout:
        leave_out_extras(layout, needs_dates=needs_dates, as_plays=as_plays)
        for step in _TIDYING:
            step(layout)
        view = next(filter(None, (shape(layout) for shape in _SHAPES)), layout)
        if view is not layout:
            layout.drop(layout.having(ColumnRole.COUNTER))
        tables = _tables(view, direction, as_plays, is_reshaped=view is not layout)
        if not tables:
            raise UnreadableFile(_("The file has no results in it."))
        rounds = view.having(ColumnRole.ROUND)
        are_evenings = as_plays or not all(view.columns[n].exact for n in rounds)
        tables = in_time(view, tables, are_evenings=are_evenings)
        if needs_dates and tables[0].date is None:
            message = _("A season needs a date for each result. Give the first session's date.")
            raise UnreadableFile(message, question="first_date")
        return ResultsFile(tuple(tables), layout.all_warnings(), layout.outline())


def _tables(
    layout: TableLayout, direction: Direction | None, as_plays: bool, *, is_reshaped: bool
) -> list[TableRow]:
    sides = side_columns(layout, needs_results=not (as_plays and layout.having(ColumnRole.GAME)))
    lines = LineReader(layout, sides, as_plays=as_plays)
    layout.settle_error_cells()
    if len(sides) > 1 or sides[0].place:
        groups = [[line] for line in lines]
    elif lines.table is not None:
        groups = by_table(lines)
    elif lines.winner is not None or lines.game is not None or sides[0].score is None:
        groups = by_sitting(lines)
    elif lines.date is not None or is_reshaped:
        return list(own_scores(layout, lines))
    else:
        raise layout.ask(_("No column says who sat at which table. Choose the columns."))
    winners = WinnerColumn(layout, lines.winner, sides)
    tables = [winners.applied(table_of(group), group) for group in groups]
    if sides[0].half is not None and direction is not Direction.LOWEST:
        tables = winner_first(layout, tables)
    if as_plays:
        tables = [as_a_play(table, group) for table, group in zip(tables, groups, strict=True)]
    if lines.counts_games:
        tables = [replace(table, table=None) for table in tables]
    if len(sides) == 2:
        tables = once_each(layout, tables)
    if as_plays:
        return tables
    tables = selection.of_one_size(layout, selection.of_one_game(layout, tables))
    return list(with_results(layout, list(settle_winners(layout, tables, direction))))
