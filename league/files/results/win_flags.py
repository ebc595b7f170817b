"""Columns that say yes or no for one side, such as "red_won", as one column of winners."""

import re

from gameplugins.contract import _
from league.files.headings import ColumnRole, Heading, words
from league.files.layout import TableLayout
from league.files.outline import GridRow
from league.files.results.cells import Verdict, flag_in, sample, title_of, width_of
from league.files.results.reshaping import add_column
from league.files.results.vocabulary import side_named

_WON = re.compile(
    r"(?:did )?(.+?) ?(?:is )?(?:won|win|wins|winner|wint|gewonnen|gan[ao]|result|outcome)"
)


def read_win_flags(layout: TableLayout) -> None:
    flags = {n: mark for n in range(width_of(layout)) if (mark := _flag_for(layout, n))}
    sides: dict[str, int] = {}
    for n in layout.having(ColumnRole.PLAYER, ColumnRole.TEAM):
        if n not in flags and (mark := layout.columns[n].mark):
            sides.setdefault(mark, n)
    if not flags or len(sides) < 2 or not sides.keys() >= {*flags.values()}:
        return
    if len(flags) > 1 and all(x[-1].isdecimal() for n in flags for x in sample(layout, n)):
        return  # a 1 or a 0 for each side is a score
    layout.drop([n for n in flags if n in layout.columns])
    # A "no" may be a draw, so scores tell more.
    if layout.having(ColumnRole.SCORE, ColumnRole.WINNER) or len(sides) > max(len(flags), 2):
        return
    layout.column_notes |= dict.fromkeys(flags, _("Winner"))
    layout.shown_roles |= dict.fromkeys(flags, ColumnRole.WINNER)
    winners = [_winner_in(row, flags, sides) for row in layout.body]
    add_column(layout, Heading(ColumnRole.WINNER, exact=False), winners)


def _flag_for(layout: TableLayout, column: int) -> str | None:
    title = _WON.fullmatch(words(title_of(layout, column)[:60]))
    if not title or (layout.chosen and column not in layout.having(ColumnRole.WINNER)):
        return None
    cells = sample(layout, column)
    return side_named(title[1]) if cells and all(map(flag_in, cells)) else None


def _winner_in(row: GridRow, flags: dict[int, str], sides: dict[str, int]) -> str:
    said = {mark: flag_in(row[n]) for n, mark in flags.items()}
    won = [mark for mark, verdict in said.items() if verdict is Verdict.WON]
    if list(said.values()) == [Verdict.LOST]:
        won = [mark for mark in sides if mark not in said]
    if len(won) == 1:
        return row[sides[won[0]]]
    return "draw" if any(said.values()) else ""
