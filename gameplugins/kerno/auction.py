"""Bidding for a throw, and paying for it."""

from dataclasses import replace

from gameplugins.contract import Event, Move, Step
from gameplugins.kerno.cards import Card
from gameplugins.kerno.state import State, removed
from gameplugins.steps import after, changed


def highest_bid(state: State, seat: int) -> int:
    in_cards = state.points(state.laid[seat]) if state.options.overbid == "cards" else 0
    return state.chips[seat] + in_cards


def bids(state: State) -> list[Move]:
    most = highest_bid(state, state.to_move)
    moves: list[Move] = [{"type": "pass"}]
    if state.to_move == state.start and 0 < state.bid <= most:
        moves.append({"type": "kerno"})
    return moves + [{"type": "bid", "amount": amount} for amount in range(state.bid + 1, most + 1)]


def bid(state: State, move: Move) -> Step[State]:
    """A raise, "Kerno!" or a pass."""
    seat = state.to_move
    if move["type"] == "pass":
        event: Event = {"type": "passed", "seat": seat}
        state = replace(state, passed=(*state.passed, seat))
    else:
        state = replace(state, bid=move.get("amount", state.bid), bidder=seat)
        event = {"type": move["type"], "seat": seat, "amount": state.bid}
    leader = state.start if state.bidder is None else state.bidder
    clockwise = (*state.seats[seat + 1 :], *state.seats[: seat + 1])
    still_in = [other for other in clockwise if other not in state.passed]
    if still_in == [leader]:
        return after([event], _sell(state, leader))
    return Step(replace(state, to_move=still_in[0]), (event,))


def _sell(state: State, buyer: int) -> Step[State]:
    paid = min(state.bid, state.chips[buyer])
    debt = state.bid - paid
    chips = changed(state.chips, buyer, state.chips[buyer] - paid)
    seller = None if buyer == state.start else state.start
    if seller is not None:
        chips = changed(chips, seller, chips[seller] + paid)
    state = replace(
        state,
        phase="paying" if debt else "playing",
        to_move=buyer,
        bidder=buyer,
        chips=chips,
        bank=state.bank + (paid if seller is None else 0),
        overbid=debt > 0,
        debt=debt,
    )
    events = [{"type": "bought", "seat": buyer, "price": state.bid, "seller": seller}]
    if debt:
        events.append({"type": "overbid", "seat": buyer, "debt": debt})
    return Step(state, tuple(events))


def pay(state: State, card: Card) -> Step[State]:
    """Pays part of a debt with a laid card. No change is given."""
    buyer = state.to_move
    debt = max(0, state.debt - state.points((card,)))
    state = replace(
        state, laid=changed(state.laid, buyer, removed(state.laid[buyer], [card])), debt=debt
    )
    if buyer == state.start:
        phase = state.phase if debt else "playing"
        state = replace(state, discards=(*state.discards, card), phase=phase)
    else:
        state = replace(state, offered=(*state.offered, card))
        if not debt:
            state = replace(state, phase="receiving", to_move=state.start)
    return Step(state, ({"type": "paid_card", "seat": buyer, "cards": [card]},))


def receive(state: State, card: Card, *, keep: bool) -> Step[State]:
    """The start player lays or discards a card that the buyer paid with."""
    seller = state.start
    if keep:
        state = replace(state, laid=changed(state.laid, seller, (*state.laid[seller], card)))
    else:
        state = replace(state, discards=(*state.discards, card))
    state = replace(state, offered=removed(state.offered, [card]))
    if not state.offered and state.bidder is not None:
        state = replace(state, phase="playing", to_move=state.bidder)
    return Step(
        state, ({"type": "kept" if keep else "discarded", "seat": seller, "cards": [card]},)
    )
