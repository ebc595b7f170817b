"""What the buyer does with a throw: rethrow, then claim or steal."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

from gameplugins.contract import Move, Rng, Step
from gameplugins.kerno.cards import DICE, Card, Cards, Dice, claims, shows, without
from gameplugins.kerno.options import RETHROWS
from gameplugins.kerno.state import State, removed
from gameplugins.kerno.turns import end_turn
from gameplugins.steps import after, changed


def endings(state: State) -> list[Move]:
    """Every way to end the turn with the dice as they lie, most points first."""
    seat = state.to_move
    sets = claims(state.dice, state.hands[seat] + state.middle)
    sets.sort(key=state.points, reverse=True)
    moves: list[Move] = [{"type": "claim", "cards": list(cards)} for cards in [*sets, ()]]
    return moves + [{"type": "steal", "card": card} for card in stealable(state, seat)]


def stealable(state: State, thief: int) -> list[Card]:
    if not state.options.steal:
        return []
    laid = (card for seat in state.seats if seat != thief for card in state.laid[seat])
    return [card for card in laid if shows(state.dice, card)]


def rethrows(state: State) -> list[Move]:
    if state.rethrows == RETHROWS or not state.chips[state.to_move]:
        return []
    return [{"type": "rethrow", "dice": list(dice)} for dice in _selections(state.dice)]


@cache
def _selections(dice: Dice) -> list[Dice]:
    """Dice are picked by their faces, since one three is as good as another."""
    return [pick for size in range(1, DICE + 1) for pick in sorted(set(combinations(dice, size)))]


def rethrow(state: State, picked: Sequence[int], rng: Rng) -> Step[State]:
    seat, number = state.to_move, state.rethrows + 1
    kept = without(state.dice, picked) or ()
    new = sorted(rng.stream(f"dice:{state.turns_played + 1}:{number}").dice(len(picked)))
    state = replace(
        state,
        dice=tuple(sorted((*kept, *new))),
        rethrows=number,
        chips=changed(state.chips, seat, state.chips[seat] - 1),
        bank=state.bank + 1,
    )
    event = {"type": "rethrew", "seat": seat, "old": list(picked), "new": new}
    return Step(state, (event | {"dice": list(state.dice)},))


def claim(state: State, cards: Cards, rng: Rng) -> Step[State]:
    seat = state.to_move
    state = replace(
        state,
        middle=removed(state.middle, cards),
        hands=changed(state.hands, seat, removed(state.hands[seat], cards)),
        laid=changed(state.laid, seat, state.laid[seat] + cards),
    )
    event = {"type": "claimed", "seat": seat, "cards": list(cards), "points": state.points(cards)}
    return after([event], end_turn(state, rng, cards))


def steal(state: State, card: Card, rng: Rng) -> Step[State]:
    thief = state.to_move
    victim = next(seat for seat in state.seats if card in state.laid[seat])
    laid = changed(state.laid, victim, removed(state.laid[victim], [card]))
    state = replace(state, laid=changed(laid, thief, (*laid[thief], card)))
    event = {"type": "stole", "seat": thief, "victim": victim, "cards": [card]}
    points = {"points": state.points((card,))}
    return after([event | points], end_turn(state, rng, (card,), victim))
