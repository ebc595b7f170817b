"""What the two versions share: the pile, the turns, and throwing against the sand timer."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from gameplugins.contract import (
    Event,
    Move,
    Play,
    Rng,
    Step,
    Turn,
    View,
    Window,
    places_by,
)
from gameplugins.listed_moves import listed_move
from gameplugins.roll_six_again import words
from gameplugins.roll_six_again.odds import DICE
from gameplugins.roll_six_again.options import VALUES, BoxOptions, Points
from gameplugins.steps import changed

MOST_TURNS = 200

Cards = tuple[int, ...]
Phase = Literal["ready", "throwing", "daring", "swapping", "over"]
Outcome = Literal["banked", "lost", "no_six", "no_match", "swapped"]


@dataclass(frozen=True)
class PastTurn:
    """How a turn ended, so that a board can go on showing it."""

    seat: int
    outcome: Outcome
    dice: tuple[int, ...]
    cards: Cards


@dataclass(frozen=True, kw_only=True)
class SharedState:
    options: BoxOptions
    pile: Cards  # top first
    unseen: int  # nobody knows the order of this many on top; the rest went under in plain view
    banked: tuple[Cards, ...]
    phase: Phase = "ready"
    turns_played: int = 0
    throws: int = 0
    dice: tuple[int, ...] = ()
    last_turn: PastTurn | None = None

    @property
    def seat(self) -> int:
        return self.turns_played % len(self.banked)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(sum, self.banked))


StateT = TypeVar("StateT", bound=SharedState)
OptionsT = TypeVar("OptionsT", bound=BoxOptions)


def take(state: StateT, count: int) -> tuple[StateT, Cards]:
    rest = replace(state, pile=state.pile[count:], unseen=max(0, state.unseen - count))
    return rest, state.pile[:count]


def bank(state: StateT, cards: Cards) -> StateT:
    return replace(
        state, banked=changed(state.banked, state.seat, state.banked[state.seat] + cards)
    )


def without(cards: Cards, returned: Sequence[int]) -> Cards:
    kept = list(cards)
    for card in returned:
        kept.remove(card)
    return tuple(kept)


def throw(state: StateT, rng: Rng) -> Step[StateT]:
    number = state.throws + 1
    # A stream for each throw: duplicate tables get the same dice however often others threw.
    dice = rng.stream(f"dice:{state.turns_played + 1}:{number}").dice(DICE)
    event = {"type": "threw", "seat": state.seat, "dice": list(dice), "throw": number}
    return Step(replace(state, phase="throwing", throws=number, dice=dice), (event,))


def end_turn(state: StateT, outcome: Outcome, cards: Cards = (), *, last: bool) -> Step[StateT]:
    events: list[Event] = [{"type": outcome, "seat": state.seat, "cards": list(cards)}]
    last = last or state.turns_played + 1 >= MOST_TURNS
    if last:
        winners = [seat for seat, place in enumerate(places_by(state.scores)) if place == 1]
        events.append({"type": "game_over", "scores": list(state.scores), "winners": winners})
    following = replace(
        state,
        phase="over" if last else "ready",
        turns_played=state.turns_played + 1,
        throws=0,
        dice=(),
        last_turn=PastTurn(state.seat, outcome, state.dice, cards),
    )
    return Step(following, tuple(events))


class SharedPlay(Play[OptionsT, StateT]):
    verdict_events = frozenset({"game_over"})

    @abstractmethod
    def moves(self, state: StateT) -> list[Move]:
        """What the player whose turn it is may do."""

    @abstractmethod
    def make(self, state: StateT, move: Move, rng: Rng) -> Step[StateT]:
        """Carries out a move that is known to be legal."""

    def turn(self, state: StateT) -> Turn | None:
        if state.phase == "over":
            return None
        if state.phase != "throwing":
            return Turn((state.seat,))
        options = state.options
        key = f"timer:{state.turns_played + 1}"
        sand_timer = Window(key, options.timer, options.throw_gap, paced=frozenset({"throw"}))
        return Turn((state.seat,), sand_timer)

    def legal_moves(self, state: StateT, seat: int) -> Sequence[Move]:
        return self.moves(state) if state.phase != "over" and seat == state.seat else []

    def apply(self, state: StateT, seat: int, move: object, rng: Rng) -> Step[StateT]:
        moves = self.legal_moves(state, seat)
        to_move = None if state.phase == "over" else state.seat
        legal = listed_move(
            move, moves, seat=seat, to_move=to_move, why_not=lambda x: words.refusal(x, moves)
        )
        return self.make(state, legal, rng)

    def timeout_move(self, state: StateT, seat: int) -> Move:
        return {"type": "throw" if state.phase == "ready" else "stop"}

    def view(self, state: StateT, seat: int | None) -> View:
        """Every card that has been seen was seen by all, so the views differ only in `seat`."""
        unseen = state.pile[: state.unseen]
        return {
            "seat": seat,
            "to_move": None if state.phase == "over" else state.seat,
            "phase": state.phase,
            "turns_played": state.turns_played,
            "dice": list(state.dice),
            "throws": state.throws,
            "throws_left": state.options.throws - state.throws,
            "timer": state.options.timer,
            "throw_gap": state.options.throw_gap,
            "scores": list(state.scores),
            "banked": [list(cards) for cards in state.banked],
            "pile_size": len(state.pile),
            "deck": list(state.options.counts),
            "memory": {
                "unseen": [unseen.count(value) for value in VALUES],
                "under": list(state.pile[state.unseen :]),
            },
            "last_turn": _past(state.last_turn) if state.last_turn else None,
        }

    def open_view(self, state: StateT) -> View:
        return self.view(state, None) | {"pile": list(state.pile)}

    def hands(self, state: StateT) -> Sequence[Points]:
        return [Points(points=state.scores)] if state.phase == "over" else []

    def resample_hidden(self, state: StateT, seat: int | None, rng: Rng) -> StateT:
        top = rng.shuffled(state.pile[: state.unseen])
        return replace(state, pile=(*top, *state.pile[state.unseen :]))

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        return words.event(event, names)

    def describe_move(self, move: Move) -> str:
        return words.move(move)


def _past(turn: PastTurn) -> View:
    return vars(turn) | {"dice": list(turn.dice), "cards": list(turn.cards)}
