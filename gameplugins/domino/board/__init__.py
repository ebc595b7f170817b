"""The domino table, as one seat or a spectator sees it."""

from collections.abc import Sequence
from pathlib import Path

from gameplugins.contract import Board, Json, Move, View
from gameplugins.domino.words import event_in_words
from gameplugins.double_six.board import TABLE, table_context


def context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    return table_context(view, moves, names, event_in_words)


BOARD = Board(Path(__file__).with_name("board.html"), TABLE.stylesheet, context, base=TABLE)
