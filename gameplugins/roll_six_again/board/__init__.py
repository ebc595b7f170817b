"""The boards of both versions. Neither draws the view's `memory`, which would spoil the game."""

from collections.abc import Sequence
from pathlib import Path

from gameplugins.contract import Board, Json, Move, View
from gameplugins.roll_six_again import words
from gameplugins.roll_six_again.odds import DICE, SIX

HERE = Path(__file__).parent


def _shared(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    last = view["last_turn"]
    return {
        "players": [
            {"seat": seat, "name": name, "score": view["scores"][seat]}
            for seat, name in enumerate(names)
        ],
        "can": {move["type"]: move for move in moves},
        "unthrown": range(DICE),
        "last": last and last | {"words": words.event({"type": last["outcome"], **last}, names)},
    }


def push_context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    """Sixes are lit while throwing; afterwards, the dice that a card can match."""
    daring = view["phase"] == "daring"
    dice = [{"face": face, "lit": (face == SIX) != daring} for face in view["dice"]]
    return _shared(view, moves, names) | {"dice": dice}


def match_context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    """The dice that serve a card are lit, and so are their cards. A six serves any that is left."""
    shared = _shared(view, moves, names)
    for player, cards in zip(shared["players"], view["face_up"], strict=True):
        player["cards"] = cards
    wanted = [] if view["to_move"] is None else view["face_up"][view["to_move"]]
    served, serving = _pair_off(wanted, view["dice"]), _pair_off(view["dice"], wanted)
    unserved = [index for index, (_value, lit) in enumerate(served) if not lit]
    by_a_six = unserved[: serving.count((SIX, False))]
    return shared | {
        "mover": None if view["to_move"] is None else names[view["to_move"]],
        "dice": [{"face": face, "lit": lit or face == SIX} for face, lit in serving],
        "cards": [
            {"value": value, "lit": lit or index in by_a_six}
            for index, (value, lit) in enumerate(served)
        ],
        "put_back": {"type": "put_back", "cards": []},
    }


def _pair_off(values: Sequence[int], partners: Sequence[int]) -> list[tuple[int, bool]]:
    """Each value, and whether an equal partner is left for it."""
    return [
        (value, values[:index].count(value) < partners.count(value))
        for index, value in enumerate(values)
    ]


PUSH_BOARD = Board(HERE / "push.html", HERE / "board.css", push_context)
MATCH_BOARD = Board(HERE / "match.html", HERE / "board.css", match_context)
