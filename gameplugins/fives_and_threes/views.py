"""What the table can see, as JSON: views for boards and bots, and events."""

from gameplugins.contract import Event, Json, Move, View
from gameplugins.double_six.deal import Deal
from gameplugins.double_six.views import (
    SCORES_SHOWN,
    chain_view,
    closing_events,
    held_tiles,
    table_view,
)
from gameplugins.fives_and_threes.match import State, goes_out
from gameplugins.fives_and_threes.scoring import Worth, ends_total, total_after, worth


def view_of(state: State, seat: int | None) -> View:
    deal, last = state.deal, state.last_deal
    scores = [{"hand": n, "points": list(points)} for n, points in enumerate(state.sheet, start=1)]
    return {
        "options": state.options.as_json(),
        **table_view(deal, state.seating, seat),
        "ends_total": ends_total(deal.chain) if deal.chain else None,
        "pegged": list(state.pegged),
        "scores": scores[-SCORES_SHOWN:],
        "totals": list(state.totals),
        "back_pegs": list(state.back_pegs),
        "last_hand": {**_result(state, last), **chain_view(last)} if last else None,
        "over": deal.to_move is None,
        "winners": _winners(state),
    }


def needed(view: View) -> int:
    """How far the viewer's side is from the target."""
    short: int = view["options"]["target"] - view["totals"][view["seat"] % view["sides"]]
    return short


def pegs_now(view: View, move: Move) -> int:
    is_out = goes_out(view["counts"], view["seat"], view["sides"])
    total = total_after(view["chain"], move["tile"], move["end"])
    last_point = is_out and view["options"]["last_tile_point"]
    return worth(total, needed(view), earns_last_point=last_point).pegged


def score_events(state: State, seat: int, scored: Worth) -> list[Event]:
    """`state` is the state after the tile. One that is worth nothing has no event."""
    if not any(scored):
        return []
    total, score = ends_total(state.deal.chain), state.totals[seat % state.seating.sides]
    return [
        {"type": "score", "seat": seat, "ends_total": total, **scored._asdict(), "total": score}
    ]


def events_after_hand(state: State, finished: Deal) -> list[Event]:
    """`state` is the state after the hand."""
    winners = _winners(state)
    return closing_events(_result(state, finished), state.deal, winners, state.totals)


def _winners(state: State) -> list[int]:
    return [side for side, total in enumerate(state.totals) if total == state.options.target]


def _result(state: State, finished: Deal) -> Json:
    sides, last_seat = state.seating.sides, finished.acts[-1].seat
    is_out = not any(finished.held[last_seat % sides :: sides])
    return {
        "hand": finished.number,
        "ended_by": "target" if _winners(state) else "out" if is_out else "block",
        "seat": last_seat,
        "tiles": held_tiles(finished),
        "points": list(state.sheet[-1]),
    }
