"""The table, as one seat or a spectator sees it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from string import ascii_uppercase

from gameplugins.contract import Board, Event, Json, Move, View
from gameplugins.double_six.board.chain import lay_out
from gameplugins.double_six.tiles import label
from gameplugins.double_six.words import Names, side_names

HERE = Path(__file__).parent
TABLE = Board(HERE / "table.html", HERE / "table.css")

Narrator = Callable[[Event, Names], str]


def table_context(
    view: View, moves: Sequence[Move], names: Names, narrate: Narrator, end_names: Names
) -> Json:
    """Two ends with the same name are no choice."""
    return {
        "players": [_player(view, seat, names) for seat in range(len(names))],
        "sides": _by_letter(side_names(names, view["sides"])),
        "scores": [line | {"points": _by_letter(line["points"])} for line in view["scores"]],
        "totals": _by_letter(view["totals"]),
        "chain": _chain(view),
        "rack": [_in_rack(view, tile, moves, end_names) for tile in view["tiles"] or ()],
        "end_names": end_names,
        "ended": _ended(view, names, narrate) if _holds_last_hand(view) else None,
    }


def _by_letter(by_side: Sequence[object]) -> Json:
    """A letter heads a side's column where its name doesn't fit."""
    return dict(zip(ascii_uppercase, by_side, strict=False))


def _player(view: View, seat: int, names: Names) -> Json:
    partner = (seat + view["sides"]) % len(names)  # the seat itself, where each plays alone
    face_up = view["all_tiles"][seat] if "all_tiles" in view else view["shown"][seat]
    return {
        "seat": seat,
        "name": names[seat],
        "is_partner": partner != seat and partner == view["seat"],
        # A player needs to know only their own partner, and a spectator everyone's.
        "partner": names[partner] if partner != seat and view["seat"] in (None, partner) else None,
        "total": view["totals"][seat % view["sides"]],
        "count": view["counts"][seat],
        "face_up": face_up,
        "face_down": range(view["counts"][seat] - len(face_up)),
    }


def _chain(hand: Json) -> Json | None:
    if not hand["chain"]:
        return None
    return {
        "layout": lay_out(hand["chain"], hand["first"]),
        "newest": hand["newest"],
        "words": ", ".join(map(label, hand["chain"])),
        "left": hand["chain"][0][0],
        "right": hand["chain"][-1][1],
    }


def _in_rack(view: View, tile: list[int], moves: Sequence[Move], end_names: Names) -> Json:
    fitting = [move for move in moves if move["tile"] == tile]
    if len(fitting) == 2 and end_names[0] == end_names[1]:
        # Either end comes to the same, so don't ask: keep the chain balanced.
        left_is_shorter = 2 * view["first"] < len(view["chain"]) - 1
        fitting = fitting[:1] if left_is_shorter else fitting[1:]
    return {"tile": tile, "moves": fitting}


def _holds_last_hand(view: View) -> bool:
    """Until the viewer has laid in the next hand, or for a spectator until everyone has played."""
    if view["last_hand"] is None or view["over"]:
        return bool(view["over"])
    if view["seat"] is None:
        return len(view["history"]) < len(view["counts"])
    return not any(act["type"] == "lay" and act["seat"] == view["seat"] for act in view["history"])


def _ended(view: View, names: Names, narrate: Narrator) -> Json:
    last = view["last_hand"]
    return {
        "hand": last["hand"],
        "words": narrate({"type": "hand_end", **last}, names),
        "chain": _chain(last),
        "left": [pair for pair in zip(names, last["tiles"], strict=True) if pair[1]],
    }
