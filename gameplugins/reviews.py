"""What each choice in a match cost, judged by no more than its player could see."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from statistics import fmean
from typing import Any

from gameplugins.contract import Move, Options, Play, Seating, View
from gameplugins.playout import replay

# Values are estimates, on a scale that only the game knows. So a mistake must stand out from
# both what a seat's choices usually put at stake, and the size of the values themselves.
SHARE_OF_STAKE = 0.5
SHARE_OF_VALUE = 0.1


class BadValues(ValueError):
    """`evaluate` gave something other than a finite number for each move."""


@dataclass(frozen=True)
class Choice:
    seq: int  # the moves made before it
    seat: int
    move: Move
    best: Move  # the move made, if none was better
    value: float  # of the best move
    cost: float  # the best move's value less that of the move made
    stake: float  # the best move's value less that of the worst


def values_of(play: Play[Any, Any], view: View, moves: Sequence[Move]) -> list[float] | None:
    """None where the game has no opinion."""
    given = play.evaluate(view, list(moves))
    if given is None:
        return None
    values: list[Any] = list(given) if isinstance(given, Iterable) else []
    are_finite = all(isinstance(value, Real) and math.isfinite(value) for value in values)
    if len(values) != len(moves) or not are_finite:
        raise BadValues
    return [float(value) for value in values]


def judge(play: Play[Any, Any], state: Any, seq: int, seat: int, move: Move) -> Choice | None:
    """None for a forced move."""
    legal = list(play.legal_moves(state, seat))
    values = values_of(play, play.view(state, seat), legal) if len(legal) > 1 else None
    if values is None:
        return None
    most, made = max(values), values[legal.index(move)]
    best = move if made == most else legal[values.index(most)]
    return Choice(seq, seat, move, best, most, most - made, most - min(values))


def choices_in(
    play: Play[Any, Any],
    options: Options,
    seating: Seating,
    secret: bytes,
    moves: Sequence[tuple[int, Move]],
    *,
    not_chosen: Container[int] = (),
) -> Iterator[Choice]:
    """`not_chosen` has the `seq` of each move that was made for its player."""
    before = replay(play, options, seating, secret, moves)
    for seq, ((seat, move), step) in enumerate(zip(moves, before, strict=False)):
        if seq not in not_chosen and (choice := judge(play, step.state, seq, seat, move)):
            yield choice


def accuracy(choices: Iterable[Choice], seat: int) -> float | None:
    """The percentage that the seat kept of all that its choices put at stake, if they put any.

    A near tie, whose order may be chance, counts for as little as it puts at stake.
    """
    own = [choice for choice in choices if choice.seat == seat]
    stake = sum(choice.stake for choice in own)
    return 100 * (1 - sum(choice.cost for choice in own) / stake) if stake else None


def mistakes(choices: Sequence[Choice]) -> list[Choice]:
    """The costliest first. Each seat is its own measure, since the others saw other things."""
    seats = {choice.seat for choice in choices}
    slips = {seat: _largest_slip([c for c in choices if c.seat == seat]) for seat in seats}
    costly = (choice for choice in choices if choice.cost > slips[choice.seat])
    return sorted(costly, key=lambda choice: -choice.cost)


def _largest_slip(own: Sequence[Choice]) -> float:
    return max(
        SHARE_OF_STAKE * fmean(choice.stake for choice in own),
        SHARE_OF_VALUE * fmean(abs(choice.value) for choice in own),
    )
