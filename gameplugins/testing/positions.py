"""What must hold for any state: it can be stored and shown, and bots can play from it."""

import copy
from dataclasses import dataclass
from typing import Any

from gameplugins.contract import Event, Move, Play, Rng, Step
from gameplugins.playout import bot_move, bot_rng, move_rng
from gameplugins.reviews import BadValues, values_of
from gameplugins.testing.faults import Case, Fault, quote, require, require_same, through_json


@dataclass(frozen=True)
class Position:
    """A state in a match that the kit plays, after `seq` moves."""

    case: Case
    play: Play[Any, Any]
    state: Any
    seq: int

    @property
    def seats(self) -> range:
        return range(self.case.seating.seats)

    @property
    def observers(self) -> list[int | None]:
        return [None, *self.seats]

    def rng(self, purpose: str) -> Rng:
        """The kit's own chance, which has nothing to do with the match's."""
        return Rng(self.case.secret + f"/{self.seq}/{purpose}".encode(), "kit")

    def apply(self, state: Any, seat: int, move: object) -> Step[Any]:
        """The move in this state or a variation of it, with the luck that it has in the match."""
        return self.play.apply(state, seat, move, move_rng(self.case.secret, self.seq))


def who(observer: int | None) -> str:
    return "a spectator" if observer is None else f"seat {observer}"


def check_position(at: Position) -> None:
    _check_turn(at)
    _check_stored(at)
    for observer in at.observers:
        view = through_json(at.play.view(at.state, observer), f"The view of {who(observer)}")
        require(isinstance(view, dict), f"The view of {who(observer)} must be a dict.")
    through_json(at.play.open_view(at.state), "The open view")


def check_event(at: Position, event: Event) -> None:
    stored = through_json(event, "An event")
    require(_has_type(stored), f'The event {quote(stored)} needs a "type".')
    words = at.play.describe_event(stored, [f"Player {seat}" for seat in at.seats])
    require(isinstance(words, str), f"`describe_event` gives no text for {quote(stored)}.")


def check_listed(at: Position, move: Move) -> None:
    stored = through_json(move, "A legal move")
    require(_has_type(stored), f'The move {quote(stored)} needs a "type".')
    require(stored == move, f"The move {move!r} changes in JSON. Use lists, and text as keys.")
    label = at.play.describe_move(stored)
    require(label and isinstance(label, str), f"`describe_move` gives no label for {quote(move)}.")


def check_bots(at: Position, seat: int) -> None:
    legal = copy.deepcopy(list(at.play.legal_moves(at.state, seat)))
    for name, bot in at.play.bots.items():
        try:
            first, second = (
                bot_move(at.play, at.state, seat, bot, bot_rng(at.case.secret, at.seq))
                for _ in range(2)
            )
        except Exception as error:
            raise Fault(f"The bot `{name}` raised {error!r}.") from error
        require(first in legal, f"The bot `{name}` chose {quote(first)}, which is not legal.")
        require_same(first, second, f"The bot `{name}` chooses differently with the same `rng`.")


def check_values(at: Position, seat: int) -> None:
    """`evaluate` may be slow, so one comparison serves until it fails."""

    def values(state: Any) -> list[float] | None:
        try:
            return values_of(at.play, at.play.view(state, seat), at.play.legal_moves(state, seat))
        except BadValues:
            raise Fault("`evaluate` must give one finite number for each move.") from None

    real = values(at.state)
    other = values(at.play.resample_hidden(at.state, seat, at.rng("values")))
    if real != other:
        require_same(real, values(at.state), "`evaluate` gives other values the second time.")
        require_same(
            real,
            other,
            f"For seat {seat}, `evaluate` changes with `resample_hidden`. Use only the view.",
        )


def _check_turn(at: Position) -> None:
    turn = at.play.turn(at.state)
    for seat in at.seats:
        legal = at.play.legal_moves(at.state, seat)
        if turn is None or seat not in turn.seats:
            require(not legal, f"Seat {seat} is not to move, but has legal moves.")
        else:
            move = at.play.timeout_move(at.state, seat)
            require(move in legal, f"The timeout move {quote(move)} of seat {seat} is not legal.")
    if turn and (window := turn.window):
        require(window.seconds > 0 and window.gap >= 0, f"{window} can't be timed.")


def _check_stored(at: Position) -> None:
    play = at.play
    loaded = play.load(through_json(play.dump(at.state), "The state"))
    require_same(play.dump(at.state), play.dump(loaded), "The state doesn't survive JSON.")
    require(loaded == at.state, "The state doesn't survive JSON: it comes back with other types.")
    for seat in at.seats:
        # Equal sets may list their items in another order, and then a bot chooses differently.
        require_same(
            list(play.legal_moves(at.state, seat)),
            list(play.legal_moves(loaded, seat)),
            "The legal moves change when the state is stored and loaded.",
        )


def _has_type(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("type"), str)
