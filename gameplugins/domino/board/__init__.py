"""The domino table, as one seat or a spectator sees it."""

from collections.abc import Sequence
from pathlib import Path

from gameplugins.contract import Board, Json, Move, View
from gameplugins.domino.words import event_in_words
from gameplugins.double_six.board import TABLE, table_context
from gameplugins.double_six.words import side_names


def context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    table = table_context(view, moves, names, event_in_words, [*map(str, view["ends"] or ())])
    if view["options"].get("anticlockwise"):
        # The seats are listed clockwise round the table.
        first, *others = table["players"]
        table["players"] = [first, *reversed(others)]
    bonuses = zip(side_names(names, view["sides"]), view.get("bonus", ()), strict=False)
    return table | {"bonuses": [(side, points) for side, points in bonuses if points]}


BOARD = Board(Path(__file__).with_name("board.html"), TABLE.stylesheet, context, base=TABLE)
