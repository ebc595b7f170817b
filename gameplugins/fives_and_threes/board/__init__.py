"""The table for fives and threes: the chain and the rack, the ends' total and the peg board."""

from collections.abc import Sequence
from pathlib import Path

from gameplugins.contract import Board, Json, Move, View
from gameplugins.double_six.board import TABLE, table_context
from gameplugins.double_six.tiles import label
from gameplugins.double_six.words import side_names
from gameplugins.fives_and_threes.board.pegs import track
from gameplugins.fives_and_threes.scoring import end_counts, points_for
from gameplugins.fives_and_threes.words import event_in_words

HERE = Path(__file__).parent


def context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    chain, target = view["chain"], view["options"]["target"]
    pegs = zip(side_names(names, view["sides"]), view["totals"], view["back_pegs"], strict=True)
    shown = view | {"scores": _with_this_hand(view)}
    return table_context(shown, moves, names, event_in_words, _end_names(chain)) | {
        "end_counts": end_counts(chain) if len(chain) > 1 else None,
        "points": points_for(view["ends_total"] or 0),
        "tracks": [
            {"name": name, "needs": target - front, "drawn": track(target, front, back)}
            for name, front, back in pegs
        ],
    }


def _with_this_hand(view: View) -> list[Json]:
    """Points are pegged at once, so the totals add up only with the hand that is being played."""
    if view["over"] or not view["scores"]:
        return list(view["scores"])
    points = [0] * view["sides"]
    laid = (act for act in view["history"] if act["type"] == "lay")
    for act, pegged in zip(laid, view["pegged"], strict=True):
        points[act["seat"] % view["sides"]] += pegged
    return [*view["scores"], {"hand": view["hand"], "points": points}]


def _end_names(chain: Sequence[Sequence[int]]) -> list[str]:
    """A double goes by both its halves, since covering it gives another total."""
    if not chain:
        return []
    ends = zip((chain[0][0], chain[-1][1]), end_counts(chain), strict=True)
    return [str(number) if count == number else label((number, number)) for number, count in ends]


BOARD = Board(HERE / "board.html", HERE / "board.css", context, base=TABLE)
