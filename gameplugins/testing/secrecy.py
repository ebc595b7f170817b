"""Nothing hidden gets out.

A view, a list of moves or a refusal must stay the same when `resample_hidden` deals again.
Events can't be held to that, as a move may turn a card up. Their rule is: of two outcomes that
a spectator's view can't tell apart, the events can't either.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from gameplugins.contract import IllegalMove, Json, Move, Rng, Step
from gameplugins.playout import move_rng, setup_rng
from gameplugins.testing.faults import Fault, require_same
from gameplugins.testing.moves import refusal
from gameplugins.testing.positions import Position, who
from gameplugins.testing.twins import twins

Pairs = Iterable[tuple[Step[Any], Step[Any]]]
TWINS = 4
REFUSALS_TRIED = 3
RESAMPLES_TO_SEE_A_CHANGE = 60


def check_resampling(at: Position, seen: Sequence[Move]) -> None:
    """Whatever reaches an observer is the same after all that is hidden from it is dealt again."""
    rng = at.rng("refusals")
    for observer in at.observers:
        resampled = at.play.resample_hidden(at.state, observer, at.rng(f"resample:{observer}"))
        attempts = [rng.choice(seen) for _ in range(REFUSALS_TRIED)] if seen else []
        real, other = (_shown(at, each, observer, attempts) for each in (at.state, resampled))
        for what in real:
            require_same(
                real[what],
                other[what],
                f"For {who(observer)}, {what} changes with `resample_hidden`. Either it gives away"
                " something hidden, or `resample_hidden` changes something that is not hidden.",
            )


def check_deal(at: Position) -> None:
    case = at.case

    def deal(rng: Rng) -> Step[Any]:
        return at.play.setup(case.options, case.seating, rng)

    _check_outcomes(at, twins(deal, lambda: setup_rng(case.secret), TWINS, at.rng("deal")))


def check_move_events(at: Position, seat: int, move: Move) -> None:
    """Varies in turn the move's luck, the move itself, and what was hidden before it."""
    play, rng = at.play, at.rng("events")

    def with_luck(luck: Rng) -> Step[Any]:
        return play.apply(at.state, seat, move, luck)

    _check_outcomes(at, twins(with_luck, lambda: move_rng(at.case.secret, at.seq), TWINS, rng))
    other = rng.choice(play.legal_moves(at.state, seat))
    _check_outcomes(at, [(at.apply(at.state, seat, move), at.apply(at.state, seat, other))])
    # The mover's resampling keeps this move legal. A spectator's also varies the mover's hand.
    for observer in (seat, None):
        for first, second in _after_resampling(at, observer, seat, move):
            _check_events(at, first, second)


def _shown(at: Position, state: Any, observer: int | None, attempts: Sequence[Move]) -> Json:
    play = at.play
    turn = play.turn(state)
    shown: Json = {
        "the view": play.view(state, observer),
        "the turn": turn,
        "the list of finished hands": [hand.as_json() for hand in play.hands(state)],
    }
    if observer is not None:
        shown["the list of legal moves"] = list(play.legal_moves(state, observer))
        shown["the reason for a refusal"] = [refusal(at, state, observer, m) for m in attempts]
        if turn and observer in turn.seats:
            shown["the timeout move"] = play.timeout_move(state, observer)
    return shown


def _after_resampling(at: Position, observer: int | None, seat: int, move: Move) -> Pairs:
    rng = at.rng(f"worlds:{observer}")

    def world(luck: Rng) -> Any:
        return at.play.resample_hidden(at.state, observer, luck)

    for first, second in twins(world, lambda: at.rng("world"), TWINS, rng):
        legal = at.play.legal_moves(first, seat)
        if not legal:
            continue
        alike = [each for each in legal if each["type"] == move["type"]] or legal
        chosen = move if move in legal else rng.choice(alike)
        try:
            yield at.apply(first, seat, chosen), at.apply(second, seat, chosen)
        except IllegalMove:
            continue


def _check_outcomes(at: Position, pairs: Pairs) -> None:
    for first, second in pairs:
        _check_events(at, first, second)
        if first.events == second.events and first.state != second.state:
            _check_resampling_reaches(at, first.state, second.state)


def _check_events(at: Position, first: Step[Any], second: Step[Any]) -> None:
    # With equal states there is nothing left to hide: think of dice that only chose a starter.
    if first.events == second.events or first.state == second.state:
        return
    if at.play.view(first.state, None) == at.play.view(second.state, None):
        require_same(
            list(first.events),
            list(second.events),
            "An event gives away something that the spectator's view hides. Everyone sees every"
            " event: leave it out, or if it is public, show it in the view too.",
        )


def _check_resampling_reaches(at: Position, first: Any, second: Any) -> None:
    """Two states that look the same to someone differ in what is hidden from them.

    A `resample_hidden` that never changes those parts would let every leak of them pass.
    """
    play = at.play
    parts = _parts(at, first)
    differing = {name for name, value in _parts(at, second).items() if parts.get(name) != value}
    for observer in (None, at.rng("observer").choice(at.seats)):
        if play.view(first, observer) != play.view(second, observer):
            continue
        untouched = differing
        for attempt in range(RESAMPLES_TO_SEE_A_CHANGE):
            other = _parts(at, play.resample_hidden(first, observer, at.rng(f"reach:{attempt}")))
            untouched = {name for name in untouched if other.get(name) == parts.get(name)}
            if not untouched:
                break
        else:
            raise Fault(
                f"`resample_hidden` for {who(observer)} never changes {min(untouched)},"
                " though some of that is hidden from them."
            )


def _parts(at: Position, state: Any) -> Json:
    fields = {f"the state's `{name}`": value for name, value in at.play.dump(state).items()}
    return fields | {f"the view of seat {seat}": at.play.view(state, seat) for seat in at.seats}
