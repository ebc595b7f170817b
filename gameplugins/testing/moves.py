"""Listed moves apply. Everything else is refused, with a reason."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from gameplugins.contract import IllegalMove, Move
from gameplugins.testing.faults import Fault, quote, require
from gameplugins.testing.positions import Position, check_event, check_listed

JUNK: tuple[Any, ...] = (None, True, -1, 10**30, 0.5, float("nan"), "", "?", [], [[]], {}, {"": []})
LEGAL_MOVES_TRIED = 6
OTHER_MOVES_TRIED = 6


def check_moves(at: Position, seat: int, move: Move, seen: Sequence[Move]) -> None:
    """`move` is the one that the seat is about to make, and `seen` were legal at other times."""
    rng = at.rng("moves")
    legal = list(at.play.legal_moves(at.state, seat))
    for each in [move, *rng.shuffled(legal)[:LEGAL_MOVES_TRIED]]:
        check_listed(at, each)
        reason = refusal(at, at.state, seat, each)
        require(reason is None, f"The legal move {quote(each)} is refused: {reason}")
    others = [rng.choice(seen) for _ in range(OTHER_MOVES_TRIED)]
    for wrong in [*JUNK, *_mutations(move), *others]:
        if wrong not in legal:
            _require_refused(at, seat, wrong)
        elif json.dumps(wrong, sort_keys=True) != json.dumps(
            listed := legal[legal.index(wrong)], sort_keys=True
        ):
            _check_lookalike(at, seat, wrong, listed)
    check_out_of_turn(at, move)


def check_out_of_turn(at: Position, move: Move) -> None:
    turn = at.play.turn(at.state)
    for seat in at.seats:
        if turn is None or seat not in turn.seats:
            _require_refused(at, seat, move)


def refusal(at: Position, state: Any, seat: int, move: object) -> str | None:
    """Why the move is refused, or None if it applies."""
    try:
        at.apply(state, seat, move)
    except IllegalMove as illegal:
        return str(illegal)
    except Exception as error:
        message = f"The move {quote(move)} by seat {seat} raised {error!r}, not IllegalMove."
        raise Fault(message) from error
    return None


def _require_refused(at: Position, seat: int, move: object) -> None:
    reason = refusal(at, at.state, seat, move)
    if reason is None:
        raise Fault(f"Seat {seat} may make the move {quote(move)}, which is not listed for it.")
    if not reason:
        raise Fault(f"The move {quote(move)} is refused without a reason.")


def _check_lookalike(at: Position, seat: int, move: Move, listed: Move) -> None:
    """Python takes 1.0 and True for 1. A game may too, if they get no further than `apply`."""
    if refusal(at, at.state, seat, move) is None:
        steps = [at.apply(at.state, seat, each) for each in (move, listed)]
        for event in steps[0].events:
            check_event(at, event)
        require(
            repr(steps[0]) == repr(steps[1]),
            f"The move {quote(move)} passes for {quote(listed)}, but gives another result.",
        )


def _mutations(value: Any) -> Iterator[Any]:
    """The value with one thing wrong, at any depth."""
    if isinstance(value, dict):
        yield value | {"unheard_of": 1}
        for key, item in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: wrong} for wrong in [*JUNK, *_mutations(item)])
    elif isinstance(value, list) and value:
        yield value[1:]
        yield [*value, value[-1]]
        yield from ([wrong, *value[1:]] for wrong in [*JUNK, *_mutations(value[0])])
    elif type(value) is int:
        yield from (value - 1, value + 1, float(value), str(value))
