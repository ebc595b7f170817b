"""Version 1: sixes turn up cards, and the other dice decide whether you keep them."""

from dataclasses import dataclass, replace

from gameplugins.contract import N_, Event, Move, Rng, Seating, Step, View
from gameplugins.listed_moves import RandomBot
from gameplugins.roll_six_again import push_bots
from gameplugins.roll_six_again.board import PUSH_BOARD
from gameplugins.roll_six_again.odds import DICE, SIX
from gameplugins.roll_six_again.options import PushOptions
from gameplugins.roll_six_again.turns import (
    Cards,
    Outcome,
    SharedPlay,
    SharedState,
    bank,
    end_turn,
    take,
    throw,
)
from gameplugins.steps import after

_MOVES = {"ready": ("throw",), "throwing": ("throw", "stop"), "daring": ("draw", "bank")}


@dataclass(frozen=True, kw_only=True)
class State(SharedState):
    options: PushOptions
    turned: Cards = ()  # this turn's cards, still at risk


class PushYourLuck(SharedPlay[PushOptions, State]):
    state_type = State
    bots = {
        N_("random"): RandomBot(),
        N_("steady"): push_bots.SteadyPushBot(),
        N_("hard"): push_bots.HardPushBot(),
    }
    board = PUSH_BOARD

    def setup(self, options: PushOptions, seats: Seating, rng: Rng) -> Step[State]:
        pile = tuple(rng.stream("deal:1").shuffled(options.cards))
        state = State(options=options, pile=pile, unseen=len(pile), banked=((),) * seats.seats)
        return Step(state, ({"type": "shuffled", "pile_size": len(pile)},))

    def moves(self, state: State) -> list[Move]:
        return [{"type": kind} for kind in _MOVES[state.phase]]

    def make(self, state: State, move: Move, rng: Rng) -> Step[State]:
        match move["type"]:
            case "throw":
                thrown = throw(state, rng)
                if thrown.state.throws < state.options.throws:
                    return thrown
                return after(thrown.events, _let_stand(thrown.state, rng))
            case "stop":
                return _let_stand(state, rng)
            case "draw":
                return _draw(state, rng)
        return _bank(state)

    def timeout_move(self, state: State, seat: int) -> Move:
        return {"type": "bank"} if state.phase == "daring" else super().timeout_move(state, seat)

    def view(self, state: State, seat: int | None) -> View:
        return super().view(state, seat) | {
            "turned": list(state.turned),
            "at_stake": sum(state.turned),
            "reshuffle": state.options.reshuffle,
        }


def _let_stand(state: State, rng: Rng) -> Step[State]:
    sixes = state.dice.count(SIX)
    if not sixes:
        return _end_turn(state, "no_six")
    state, cards = take(state, sixes)
    state = replace(state, turned=cards)
    event = {"type": "turned", "seat": state.seat, "cards": list(cards)}
    return after([event], _bank(state) if sixes == DICE else _draw(state, rng))


def _draw(state: State, rng: Rng) -> Step[State]:
    state, (card,) = take(state, 1)
    state = replace(state, phase="daring", turned=(*state.turned, card))
    event: Event = {"type": "drew", "seat": state.seat, "card": card, "match": card in state.dice}
    if card not in state.dice:
        return after([event], _lose(state, rng))
    return after([event], Step(state) if state.pile else _bank(state))


def _bank(state: State) -> Step[State]:
    return _end_turn(bank(state, state.turned), "banked")


def _lose(state: State, rng: Rng) -> Step[State]:
    pile = state.pile + state.turned
    if not state.options.reshuffle:
        return _end_turn(replace(state, pile=pile), "lost")
    pile = tuple(rng.stream(f"reshuffle:{state.turns_played + 1}").shuffled(pile))
    step = _end_turn(replace(state, pile=pile, unseen=len(pile)), "lost")
    lost, *rest = step.events
    return Step(step.state, (lost, {"type": "shuffled", "pile_size": len(pile)}, *rest))


def _end_turn(state: State, outcome: Outcome) -> Step[State]:
    return end_turn(replace(state, turned=()), outcome, state.turned, last=len(state.pile) < DICE)
