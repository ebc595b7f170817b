"""Kerno online: which moves are legal, and which rule carries each out."""

from collections.abc import Sequence
from functools import partial

from gameplugins.contract import (
    N_,
    Event,
    Move,
    Play,
    Rng,
    Seating,
    Step,
    Turn,
    View,
)
from gameplugins.kerno import auction, bots, claiming, refusals, turns, views, words
from gameplugins.kerno.board import BOARD
from gameplugins.kerno.options import KernoHand, KernoOptions
from gameplugins.kerno.state import State
from gameplugins.listed_moves import RandomBot, listed_move


class KernoPlay(Play[KernoOptions, State]):
    state_type = State
    bots = {
        N_("random"): RandomBot(),
        N_("steady"): bots.SteadyBot(),
        N_("hard"): bots.HardBot(),
    }
    board = BOARD
    verdict_events = frozenset({"game_over"})

    def setup(self, options: KernoOptions, seats: Seating, rng: Rng) -> Step[State]:
        return turns.deal(options, seats.seats, rng)

    def turn(self, state: State) -> Turn | None:
        return None if state.phase == "over" else Turn((state.to_move,))

    def legal_moves(self, state: State, seat: int) -> Sequence[Move]:
        if state.phase == "over" or seat != state.to_move:
            return []
        match state.phase:
            case "bidding":
                return auction.bids(state)
            case "paying":
                return [{"type": "pay", "card": card} for card in state.laid[seat]]
            case "receiving":
                return [{"type": kind, "card": state.offered[0]} for kind in ("keep", "discard")]
        return claiming.endings(state) + claiming.rethrows(state)

    def apply(self, state: State, seat: int, move: object, rng: Rng) -> Step[State]:
        moves, why_not = self.legal_moves(state, seat), partial(refusals.reason, state)
        to_move = None if state.phase == "over" else state.to_move
        legal = listed_move(move, moves, seat=seat, to_move=to_move, why_not=why_not)
        return _make(state, legal, rng)

    def timeout_move(self, state: State, seat: int) -> Move:
        """Spends nothing more, and takes what is already paid for."""
        if state.phase == "paying":
            points = {card: state.points((card,)) for card in state.laid[seat]}
            return {"type": "pay", "card": bots.cheapest_payment(points, state.debt)}
        return self.legal_moves(state, seat)[0]

    def view(self, state: State, seat: int | None) -> View:
        return views.view(state, seat)

    def open_view(self, state: State) -> View:
        return views.open_view(state)

    def hands(self, state: State) -> Sequence[KernoHand]:
        if state.phase != "over":
            return []
        hand = KernoHand(
            card_points=tuple(map(state.points, state.laid)),
            chips=state.chips,
            highest_card=tuple(map(state.highest_card, state.seats)),
            ended_by=state.ended_by,
        )
        return [hand]

    def resample_hidden(self, state: State, seat: int | None, rng: Rng) -> State:
        return views.resample_hidden(state, seat, rng)

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        return words.event(event, names)

    def describe_move(self, move: Move) -> str:
        return words.move(move)


def _make(state: State, move: Move, rng: Rng) -> Step[State]:
    match move["type"]:
        case "pay":
            return auction.pay(state, move["card"])
        case "keep" | "discard":
            return auction.receive(state, move["card"], keep=move["type"] == "keep")
        case "rethrow":
            return claiming.rethrow(state, move["dice"], rng)
        case "claim":
            return claiming.claim(state, tuple(move["cards"]), rng)
        case "steal":
            return claiming.steal(state, move["card"], rng)
    return auction.bid(state, move)
