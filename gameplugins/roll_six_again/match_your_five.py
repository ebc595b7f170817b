"""Version 2: throw until the dice match your five cards, or swap two of them."""

from dataclasses import dataclass, replace
from itertools import combinations

from gameplugins.contract import N_, Event, InvalidInput, Move, Rng, Seating, Step, View, _
from gameplugins.listed_moves import RandomBot
from gameplugins.roll_six_again import match_bots
from gameplugins.roll_six_again.board import MATCH_BOARD
from gameplugins.roll_six_again.odds import DICE, matches
from gameplugins.roll_six_again.options import MatchOptions
from gameplugins.roll_six_again.turns import (
    MOST_TURNS,
    Cards,
    Outcome,
    SharedPlay,
    SharedState,
    bank,
    end_turn,
    take,
    throw,
    without,
)
from gameplugins.steps import after, changed

SWAPPED = 2


@dataclass(frozen=True, kw_only=True)
class State(SharedState):
    options: MatchOptions
    face_up: tuple[Cards, ...]  # each sorted
    taken: Cards = ()  # during a swap: the two that have just joined the player's five

    @property
    def cards(self) -> Cards:
        return self.face_up[self.seat]


class MatchYourFive(SharedPlay[MatchOptions, State]):
    state_type = State
    bots = {
        N_("random"): RandomBot(),
        N_("steady"): match_bots.SteadyMatchBot(),
        N_("hard"): match_bots.HardMatchBot(),
    }
    board = MATCH_BOARD

    def setup(self, options: MatchOptions, seats: Seating, rng: Rng) -> Step[State]:
        deck = rng.stream("deal:1").shuffled(options.cards)
        dealt = DICE * seats.seats
        if len(deck) < dealt + DICE:
            message = _("This deck is too small for %(n)s players.") % {"n": seats.seats}
            raise InvalidInput(message, "deck")
        state = State(
            options=options,
            pile=tuple(deck[dealt:]),
            unseen=len(deck) - dealt,
            banked=((),) * seats.seats,
            face_up=tuple(tuple(sorted(deck[n : n + DICE])) for n in range(0, dealt, DICE)),
        )
        return Step(state, tuple(_dealt(*each) for each in enumerate(state.face_up)))

    def moves(self, state: State) -> list[Move]:
        if state.phase == "swapping":
            pairs = sorted(set(combinations(state.cards, SWAPPED)))
            return [{"type": "put_back", "cards": list(pair)} for pair in pairs]
        if state.phase == "throwing":
            return [{"type": "throw"}, {"type": "stop"}]
        if len(state.pile) < SWAPPED:
            return [{"type": "throw"}]
        return [{"type": "throw"}, {"type": "swap"}]

    def make(self, state: State, move: Move, rng: Rng) -> Step[State]:
        match move["type"]:
            case "throw":
                thrown = throw(state, rng)
                return after(thrown.events, _judge(thrown.state))
            case "swap":
                return _take_two(state)
            case "put_back":
                return _put_back(state, tuple(move["cards"]))
        return _end_turn(state, "no_match")

    def timeout_move(self, state: State, seat: int) -> Move:
        if state.phase == "swapping":
            return {"type": "put_back", "cards": sorted(state.taken)}
        return super().timeout_move(state, seat)

    def view(self, state: State, seat: int | None) -> View:
        return super().view(state, seat) | {
            "face_up": [list(cards) for cards in state.face_up],
            "taken": list(state.taken),
            "finish_round": state.options.finish_round,
            "last_round": state.phase != "over" and len(state.pile) + len(state.taken) < DICE,
        }


def _judge(state: State) -> Step[State]:
    if matches(state.dice, state.cards):
        return _bank(state)
    return Step(state) if state.throws < state.options.throws else _end_turn(state, "no_match")


def _bank(state: State) -> Step[State]:
    won = state.cards
    state, new = take(bank(state, won), DICE if len(state.pile) >= DICE else 0)
    state = _holding(state, new)
    step = _end_turn(state, "banked", won)
    banked, *rest = step.events
    return Step(step.state, (banked, _dealt(state.seat, state.cards), *rest)) if new else step


def _take_two(state: State) -> Step[State]:
    state, taken = take(state, SWAPPED)
    state = replace(_holding(state, state.cards + taken), phase="swapping", taken=taken)
    return Step(state, ({"type": "took", "seat": state.seat, "cards": list(taken)},))


def _put_back(state: State, cards: Cards) -> Step[State]:
    state = replace(_holding(state, without(state.cards, cards)), pile=state.pile + cards, taken=())
    return _end_turn(state, "swapped", cards)


def _holding(state: State, cards: Cards) -> State:
    return replace(state, face_up=changed(state.face_up, state.seat, tuple(sorted(cards))))


def _dealt(seat: int, cards: Cards) -> Event:
    return {"type": "dealt", "seat": seat, "cards": list(cards)}


def _end_turn(state: State, outcome: Outcome, cards: Cards = ()) -> Step[State]:
    last = len(state.pile) < DICE
    if state.options.finish_round:
        seats = len(state.banked)
        no_room_for_a_round = state.turns_played + 1 + seats > MOST_TURNS
        last = state.seat == seats - 1 and (last or no_room_for_a_round)
    return end_turn(state, outcome, cards, last=last)
