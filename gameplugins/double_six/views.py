"""What the table can see of a hand, as JSON."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import Event, Json, Seating
from gameplugins.double_six.deal import Deal, SeenTurn

SCORES_SHOWN = 20  # all of nearly any match, and a bound on the cost of a longer one


def table_view(deal: Deal, seating: Seating, seat: int | None) -> Json:
    seats = range(seating.seats)
    return {
        "seats": seating.seats,
        "sides": seating.sides,
        "seat": seat,
        "tiles": None if seat is None else _lists(deal.held[seat]),
        "hand": deal.number,
        "starter": deal.starter,
        "to_move": deal.to_move,
        **chain_view(deal),
        "ends": list(deal.ends) if deal.ends else None,
        "counts": [len(tiles) for tiles in deal.held],
        "stock": len(deal.stock),
        "shown": [_lists(t for t in deal.shown if t in deal.held[each]) for each in seats],
        "lacks": [sorted(deal.lacks(each)) for each in seats],
        "history": [act_event(act) for act in deal.acts],
    }


def face_down_tiles(deal: Deal) -> Json:
    return {"all_tiles": held_tiles(deal), "stock_tiles": _lists(deal.stock)}


def act_event(act: SeenTurn) -> Event:
    ends = list(act.ends) if act.ends else None
    if act.tile is None:
        return {"type": "pass", "seat": act.seat, "ends": ends}
    return {"type": "lay", "seat": act.seat, "ends": ends, "tile": list(act.tile), "end": act.end}


def deal_event(deal: Deal) -> Event:
    return {"type": "deal", "hand": deal.number, "starter": deal.starter}


def closing_events(
    result: Json, deal: Deal, winners: list[int], totals: Sequence[int]
) -> list[Event]:
    """How a hand ended and what came next. `deal` is the one that is now on the table."""
    ended = {"type": "hand_end", **result}
    if deal.to_move is not None:
        return [ended, deal_event(deal)]
    return [ended, {"type": "match_end", "winners": winners, "totals": list(totals)}]


def chain_view(deal: Deal) -> Json:
    """With the places of the first and the newest tile, so that a board can keep still."""
    ends = [act.end for act in deal.acts if act.tile]
    newest = 0 if ends[-1:] == ["left"] else len(ends) - 1
    return {
        "chain": _lists(deal.chain),
        "first": ends.count("left") if ends else None,
        "newest": newest if ends else None,
    }


def held_tiles(deal: Deal) -> list[list[list[int]]]:
    return [_lists(tiles) for tiles in deal.held]


def _lists(tiles: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(tile) for tile in tiles]
