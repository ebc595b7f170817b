"""What each seat sees, and its counterpart: dealing again whatever it doesn't."""

from collections.abc import Iterable
from dataclasses import replace

from gameplugins.contract import Json, Rng, View
from gameplugins.kerno.cards import Card, pattern, shows
from gameplugins.kerno.options import RETHROWS
from gameplugins.kerno.state import State


def view(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    unseen = state.pile + sum((state.hands[other] for other in state.seats if other != seat), ())
    points = state.options.points
    return {
        "seat": seat,
        "to_move": None if state.phase == "over" else state.to_move,
        "phase": state.phase,
        "turns_played": state.turns_played,
        "start": state.start,
        "dice": list(state.dice),
        "bid": state.bid,
        "bidder": state.bidder,
        "debt": state.debt,
        "offered": _cards(state, state.offered),
        "rethrows_left": RETHROWS - state.rethrows,
        "hand": _cards(state, hand, claimable=True),
        "middle": _cards(state, state.middle, claimable=True),
        "players": [_player(state, each, seat) for each in state.seats],
        "pile_size": len(state.pile),
        "discards": _cards(state, state.discards),
        "unseen": {card: points[card] for card in sorted(unseen)},
        "cards_to_end": state.options.cards_to_end,
        "steal": state.options.steal,
        "ended_by": state.ended_by,
        "last_turn": _last_turn(state),
    }


def open_view(state: State) -> View:
    players = [
        _player(state, seat, seat) | {"hand": _cards(state, state.hands[seat], claimable=True)}
        for seat in state.seats
    ]
    return view(state, None) | {"players": players}


def _player(state: State, seat: int, viewer: int | None) -> Json:
    secret = _chips_are_secret(state, seat, viewer)
    return {
        "seat": seat,
        "chips": None if secret else state.chips[seat],
        "laid": _cards(state, state.laid[seat], claimable=state.options.steal and seat != viewer),
        "card_points": state.points(state.laid[seat]),
        "score": None if secret else state.score(seat),
        "hand_size": len(state.hands[seat]),
        "passed": seat in state.passed,
    }


def _cards(state: State, cards: Iterable[Card], *, claimable: bool = False) -> list[Json]:
    """`shown` marks a card that is up for grabs and whose dice are on the table."""
    points = state.options.points
    return [
        {
            "id": card,
            "dice": pattern(card),
            "points": points[card],
            "shown": claimable and shows(state.dice, card),
        }
        for card in cards
    ]


def _last_turn(state: State) -> Json | None:
    turn = state.last_turn
    if turn is None:
        return None
    return vars(turn) | {"dice": list(turn.dice), "cards": _cards(state, turn.cards)}


def _chips_are_secret(state: State, seat: int, viewer: int | None) -> bool:
    shown_empty = state.overbid and seat == state.bidder
    hides = state.options.secret_chips and state.phase != "over"
    return hides and seat != viewer and not shown_empty


def resample_hidden(state: State, viewer: int | None, rng: Rng) -> State:
    others = [seat for seat in state.seats if seat != viewer]
    pool = rng.shuffled([*state.pile, *(card for seat in others for card in state.hands[seat])])
    hands = list(state.hands)
    for seat in others:
        hands[seat] = tuple(sorted(pool.pop() for _card in state.hands[seat]))
    return _resample_chips(replace(state, pile=tuple(pool), hands=tuple(hands)), viewer, rng)


def _resample_chips(state: State, viewer: int | None, rng: Rng) -> State:
    """Moves secret chips among their owners and the bank, leaving the top bid covered."""
    secret = [seat for seat in state.seats if _chips_are_secret(state, seat, viewer)]
    chips, bank = list(state.chips), state.bank
    for seat in secret:
        pledged = min(state.bid, chips[seat]) if seat == state.bidder else 0
        bank, chips[seat] = bank + chips[seat] - pledged, pledged
    for seat in secret:
        share = rng.below(bank + 1)
        bank, chips[seat] = bank - share, chips[seat] + share
    return replace(state, chips=tuple(chips), bank=bank)
