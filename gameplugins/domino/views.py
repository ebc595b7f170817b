"""What the table can see, as JSON: views for boards and bots, and events."""

from itertools import pairwise
from operator import sub

from gameplugins.contract import Event, Json, View
from gameplugins.domino import bonuses
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.scoring import best_sides, hand_points, leaders, totals_after
from gameplugins.domino.sheet import lines_of
from gameplugins.domino.state import State
from gameplugins.double_six.deal import Deal
from gameplugins.double_six.views import (
    SCORES_SHOWN,
    chain_view,
    closing_events,
    held_tiles,
    table_view,
)


def view_of(state: State, seat: int | None) -> View:
    options, last = state.options, state.last_deal
    over = state.deal.to_move is None
    view = {
        "options": options.as_json(),
        **table_view(state.deal, state.seating, seat),
        "scores": _recent_scores(state),
        "totals": list(state.totals),
        "habits": [habit._asdict() for habit in state.habits],
        "last_hand": {**_result(state, last), **chain_view(last)} if last else None,
        "over": over,
        "winners": leaders(options, state.totals) if over else [],
    }
    if options.has_bonuses:
        sides = state.seating.sides
        view["bonus"] = [0] * sides if over else list(bonuses.by_side(options, state.deal, sides))
    return view


def events_after_hand(state: State, finished: Deal) -> list[Event]:
    """`state` is the state after the hand."""
    winners = leaders(state.options, state.totals)
    return closing_events(_result(state, finished), state.deal, winners, state.totals)


def bonus_events(options: DominoOptions, before: Deal, after: Deal) -> list[Event]:
    known = len(list(bonuses.earned(options, before)))
    new = list(bonuses.earned(options, after))[known:]
    return [{"type": "bonus", **bonus._asdict()} for bonus in new]


def _recent_points(state: State, count: int) -> list[tuple[int, ...]]:
    """What each of the last hands did to the totals. Going back to 0 takes points off."""
    options, sides = state.options, state.seating.sides
    if not options.in_a_row:
        return [hand_points(options, line, sides) for line in lines_of(state.sheet, last=count)]
    running = [(0,) * sides]
    for line in lines_of(state.sheet):
        running.append(totals_after(options, running[-1], line))
    return [tuple(map(sub, after, before)) for before, after in pairwise(running[-count - 1 :])]


def _recent_scores(state: State) -> list[Json]:
    recent = _recent_points(state, SCORES_SHOWN)
    played = state.last_deal.number if state.last_deal else 0
    return [
        {"hand": number, "points": list(points)}
        for number, points in enumerate(recent, start=played - len(recent) + 1)
    ]


def _result(state: State, finished: Deal) -> Json:
    """Of the latest hand on the sheet."""
    [line], [points] = lines_of(state.sheet, last=1), _recent_points(state, 1)
    return {
        "hand": finished.number,
        "went_out": finished.first_out,
        "tiles": held_tiles(finished),
        "pips": list(line.pips),
        "points": list(points),
        "winners": best_sides(state.options, line),
        **({"bonus": list(line.bonus)} if line.bonus else {}),
    }
