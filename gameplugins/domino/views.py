"""What the table can see, as JSON: views for boards and bots, and events."""

from gameplugins.contract import Event, Json, View
from gameplugins.domino.match import sheet_line
from gameplugins.domino.scoring import best_sides, hand_points, leaders, lines_of
from gameplugins.domino.state import State
from gameplugins.double_six.deal import Deal
from gameplugins.double_six.views import chain_view, deal_event, held_tiles, table_view

SCORES_SHOWN = 20  # all of nearly any match to 100, and a bound on the cost of a longer one


def view_of(state: State, seat: int | None) -> View:
    options, last = state.options, state.last_deal
    over = state.deal.to_move is None
    return {
        "options": options.as_json(),
        **table_view(state.deal, state.seating, seat),
        "scores": _recent_scores(state),
        "totals": list(state.totals),
        "habits": [habit._asdict() for habit in state.habits],
        "last_hand": {**_result(state, last), **chain_view(last)} if last else None,
        "over": over,
        "winners": leaders(options, state.totals) if over else [],
    }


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
        "tiles": held_tiles(finished),
        "pips": list(line[0]),
        "points": list(hand_points(state.options, *line)),
        "winners": best_sides(*line),
    }
