"""One competition has one game and one size of side, so a mixed log is asked about."""

from collections import Counter
from collections.abc import Sequence

from gameplugins.contract import _
from league.files.errors import quoted
from league.files.headings import words
from league.files.layout import TableLayout
from league.files.questions import Question
from league.files.results.records import TableRow

_MOST_OFFERED = 30
_ALL = "all"


def of_one_game(layout: TableLayout, tables: Sequence[TableRow]) -> list[TableRow]:
    keys = {game: words(game).replace(" ", "-") for game in {table.game for table in tables}}
    counts = Counter(keys[table.game] for table in tables)
    if len(counts) < 2:
        return list(tables)
    names = {key: game for game, key in sorted(keys.items())}
    offered = {key: quoted(names[key]) for key, _count in counts.most_common(_MOST_OFFERED) if key}
    options = {key: _("Only %(game)s") % {"game": name} for key, name in offered.items()}
    question = Question(
        "game",
        _("The file has several games: %(games)s. Importing it as plays keeps them apart.")
        % {"games": ", ".join(offered.values())},
        options | {_ALL: _("Count them all as one game")},
        default=_ALL,
    )
    answer = layout.answer(question)
    return _only(layout, tables, [answer in (_ALL, keys[table.game]) for table in tables])


def of_one_size(layout: TableLayout, tables: Sequence[TableRow]) -> list[TableRow]:
    """A side of one is no single player if it is a pair in one cell, or a pair's name."""
    sides = [side for table in tables if not table.bye for side in table.sides]
    paired = {name for side in sides if len(side.players) == 2 for name in side.names()}
    if not any(len(side.players) == 1 and side.names() <= paired for side in sides):
        return list(tables)
    sizes = [{len(side.players) for side in table.sides} for table in tables]
    options = {"pairs": _("Only two against two"), "singles": _("Only one against one")}
    if {1} not in sizes:
        del options["singles"]
    text = _(
        "The file has both single players and pairs. "
        "With a game column, importing it as plays takes them all."
    )
    wanted = {2} if layout.answer(Question("sides", text, options)) == "pairs" else {1}
    return _only(layout, tables, [x.bye or n == wanted for x, n in zip(tables, sizes, strict=True)])


def _only(layout: TableLayout, tables: Sequence[TableRow], kept: list[bool]) -> list[TableRow]:
    for table, is_kept in zip(tables, kept, strict=True):
        for side in () if is_kept else table.sides:
            layout.leave_out(side.players[0].row)
    return [table for table, is_kept in zip(tables, kept, strict=True) if is_kept]
