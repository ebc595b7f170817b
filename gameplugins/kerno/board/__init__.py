"""The Kerno table, as one seat or a spectator sees it."""

from collections.abc import Sequence
from pathlib import Path

from gameplugins.contract import Board, Json, Move, View
from gameplugins.kerno import words

HERE = Path(__file__).parent
QUICK_BIDS = 2


def context(view: View, moves: Sequence[Move], names: Sequence[str]) -> Json:
    def of_type(*kinds: str) -> list[Move]:
        return [move for move in moves if move["type"] in kinds]

    bids, claims = of_type("bid"), of_type("claim")
    laid = {card["id"]: card for player in view["players"] for card in player["laid"]}
    return {
        "players": [player | {"name": names[player["seat"]]} for player in view["players"]],
        "own_chips": None if view["seat"] is None else view["players"][view["seat"]]["chips"],
        "bidder": None if view["bidder"] is None else names[view["bidder"]],
        "can": {move["type"]: move for move in moves},
        "quick_bids": bids[:QUICK_BIDS],
        "higher_bids": bids[QUICK_BIDS:],
        # Legal claims come with the most points first, and the empty one last.
        "best_claim": claims[0]["cards"] if claims else [],
        "card_moves": [(move, laid[move["card"]]) for move in of_type("pay", "steal")],
        "rethrow": {"type": "rethrow", "dice": []},
        "last": _last_turn(view["last_turn"], names) if view["last_turn"] else None,
    }


def _last_turn(turn: Json, names: Sequence[str]) -> Json:
    event = {
        "type": "claimed" if turn["stolen_from"] is None else "stole",
        "seat": turn["buyer"],
        "victim": turn["stolen_from"],
        "cards": [card["id"] for card in turn["cards"]],
        "points": sum(card["points"] for card in turn["cards"]),
    }
    return turn | {"words": words.event(event, names)}


BOARD = Board(HERE / "board.html", HERE / "board.css", context)
