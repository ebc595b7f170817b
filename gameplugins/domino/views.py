"""What the table can see, as JSON: views for boards and bots, and events."""

from collections.abc import Iterable, Sequence

from gameplugins.contract import Event, Json, View
from gameplugins.domino.match import sheet_line
from gameplugins.domino.scoring import best_sides, hand_points, leaders, lines_of
from gameplugins.domino.state import Deal, SeenTurn, State

SCORES_SHOWN = 20  # all of nearly any match to 100, and a bound on the cost of a longer one


def view_of(state: State, seat: int | None) -> View:
    deal, options, last = state.deal, state.options, state.last_deal
    seats = range(state.seating.seats)
    over = deal.to_move is None
    return {
        "options": options.as_json(),
        "seats": state.seating.seats,
        "sides": state.seating.sides,
        "seat": seat,
        "tiles": None if seat is None else _lists(deal.held[seat]),
        "hand": deal.number,
        "starter": deal.starter,
        "to_move": deal.to_move,
        **_chain(deal),
        "ends": list(deal.ends) if deal.ends else None,
        "counts": [len(tiles) for tiles in deal.held],
        "stock": len(deal.stock),
        "shown": [_lists(t for t in deal.shown if t in deal.held[each]) for each in seats],
        "lacks": [sorted(deal.lacks(each)) for each in seats],
        "history": [act_event(act) for act in deal.acts],
        "scores": _recent_scores(state),
        "totals": list(state.totals),
        "habits": [habit._asdict() for habit in state.habits],
        "last_hand": {**_result(state, last), **_chain(last)} if last else None,
        "over": over,
        "winners": leaders(options, state.totals) if over else [],
    }


def open_view_of(state: State) -> View:
    face_down = {"all_tiles": _held(state.deal), "stock_tiles": _lists(state.deal.stock)}
    return view_of(state, None) | face_down


def act_event(act: SeenTurn) -> Event:
    ends = list(act.ends) if act.ends else None
    if act.tile is None:
        return {"type": "pass", "seat": act.seat, "ends": ends}
    return {"type": "lay", "seat": act.seat, "ends": ends, "tile": list(act.tile), "end": act.end}


def deal_event(deal: Deal) -> Event:
    return {"type": "deal", "hand": deal.number, "starter": deal.starter}


def closing_events(state: State, finished: Deal) -> list[Event]:
    """How a hand ended and what came next. `state` is the state after it."""
    ended = {"type": "hand_end", **_result(state, finished)}
    if state.deal.to_move is not None:
        return [ended, deal_event(state.deal)]
    winners = leaders(state.options, state.totals)
    return [ended, {"type": "match_end", "winners": winners, "totals": list(state.totals)}]


def _recent_scores(state: State) -> list[Json]:
    lines = lines_of(state.sheet, last=SCORES_SHOWN)
    played = state.last_deal.number if state.last_deal else 0
    return [
        {"hand": number, "points": list(hand_points(state.options, *line))}
        for number, line in enumerate(lines, start=played - len(lines) + 1)
    ]


def _result(state: State, finished: Deal) -> Json:
    line = sheet_line(finished, state.seating.sides)
    return {
        "hand": finished.number,
        "went_out": finished.first_out,
        "tiles": _held(finished),
        "pips": list(line[0]),
        "points": list(hand_points(state.options, *line)),
        "winners": best_sides(*line),
    }


def _chain(deal: Deal) -> Json:
    """With the places of the first and the newest tile, so that a board can keep still."""
    ends = [act.end for act in deal.acts if act.tile]
    newest = 0 if ends[-1:] == ["left"] else len(ends) - 1
    return {
        "chain": _lists(deal.chain),
        "first": ends.count("left") if ends else None,
        "newest": newest if ends else None,
    }


def _held(deal: Deal) -> list[list[list[int]]]:
    return [_lists(tiles) for tiles in deal.held]


def _lists(tiles: Iterable[Sequence[int]]) -> list[list[int]]:
    return [list(tile) for tile in tiles]
