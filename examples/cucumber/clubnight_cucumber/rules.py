"""Online play. There is no board, so the host shows the view and a button for each move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gameplugins.contract import Event, IllegalMove, Move, Play, Rng, Seating, Step, Turn, View, _

from .bots import CarefulBot, RandomBot
from .scoring import CucumberHand, CucumberOptions, CucumberScoring

Cards = tuple[int, ...]
DECK = tuple(range(1, 14)) * 4


@dataclass(frozen=True)
class State:
    options: CucumberOptions
    seating: Seating
    held: tuple[Cards, ...] = ()
    stock: Cards = ()  # not dealt, and never seen
    laid: Cards = ()  # in this hand, in order
    to_move: int | None = None  # None once the match is over
    finished: tuple[CucumberHand, ...] = ()

    @property
    def trick(self) -> Cards:
        return self.laid[len(self.laid) - len(self.laid) % self.seating.seats :]


class CucumberPlay(Play[CucumberOptions, State]):
    state_type = State
    bots = {"random": RandomBot(), "careful": CarefulBot()}

    def setup(self, options: CucumberOptions, seats: Seating, rng: Rng) -> Step[State]:
        return Step(_deal(State(options, seats), rng))

    def turn(self, state: State) -> Turn | None:
        return None if state.to_move is None else Turn((state.to_move,))

    def legal_moves(self, state: State, seat: int) -> list[Move]:
        if seat != state.to_move:
            return []
        cards, highest = state.held[seat], max(state.trick, default=0)
        allowed = {min(cards), *(card for card in cards if card >= highest)}
        return [{"type": "lay", "card": card} for card in sorted(allowed)]

    def apply(self, state: State, seat: int, move: object, rng: Rng) -> Step[State]:
        if seat != state.to_move:
            raise IllegalMove(_("It is not your turn."))
        for legal in self.legal_moves(state, seat):
            if move == legal:
                return _lay(state, seat, legal["card"], rng)
        raise IllegalMove(_("Lay a card at least as high as any in the trick, or your lowest."))

    def timeout_move(self, state: State, seat: int) -> Move:
        return self.legal_moves(state, seat)[0]

    def view(self, state: State, seat: int | None) -> View:
        return {
            "your_cards": [] if seat is None else list(state.held[seat]),
            "trick": list(state.trick),
            "laid": list(state.laid),
            "penalties": [list(hand.points) for hand in state.finished],
        }

    def open_view(self, state: State) -> View:
        return self.view(state, None) | {"held": [list(cards) for cards in state.held]}

    def hands(self, state: State) -> tuple[CucumberHand, ...]:
        return state.finished

    def resample_hidden(self, state: State, seat: int | None, rng: Rng) -> State:
        others = [other for other in range(state.seating.seats) if other != seat]
        unseen = rng.shuffled([*state.stock, *(card for o in others for card in state.held[o])])
        held = list(state.held)
        for other in others:
            held[other] = _take(unseen, len(held[other]))
        return replace(state, held=tuple(held), stock=tuple(unseen))

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        sentences = {
            "laid": _("%(name)s lays %(card)s."),
            "took_trick": _("%(name)s takes the trick."),
            "lost_hand": _("%(name)s takes the last trick. Penalty: %(card)s."),
        }
        return sentences[event["type"]] % {**event, "name": names[event["seat"]]}

    def describe_move(self, move: Move) -> str:
        return _("Lay %(card)s") % move


def _take(cards: list[int], count: int) -> Cards:
    return tuple(sorted(cards.pop() for _card in range(count)))


def _deal(state: State, rng: Rng) -> State:
    number, seats = len(state.finished), state.seating.seats
    deck = rng.stream(f"deal:{number}").shuffled(DECK)
    held = tuple(_take(deck, state.options.hand_size) for _seat in range(seats))
    return replace(state, held=held, stock=tuple(deck), laid=(), to_move=number % seats)


def _lay(state: State, seat: int, card: int, rng: Rng) -> Step[State]:
    seats = state.seating.seats
    cards = list(state.held[seat])
    cards.remove(card)
    held = (*state.held[:seat], tuple(cards), *state.held[seat + 1 :])
    state = replace(state, held=held, laid=(*state.laid, card), to_move=(seat + 1) % seats)
    laid = {"type": "laid", "seat": seat, "card": card}
    if state.trick:
        return Step(state, (laid,))
    highest, position = max((each, index) for index, each in enumerate(state.laid[-seats:]))
    taker = (seat + 1 + position) % seats
    if cards:
        return Step(replace(state, to_move=taker), (laid, {"type": "took_trick", "seat": taker}))
    lost = {"type": "lost_hand", "seat": taker, "card": highest}
    return Step(_end_hand(state, taker, highest, rng), (laid, lost))


def _end_hand(state: State, loser: int, penalty: int, rng: Rng) -> State:
    seating = state.seating
    points = tuple(penalty if side == loser else 0 for side in range(seating.sides))
    state = replace(state, finished=(*state.finished, CucumberHand(points=points)), to_move=None)
    tally = CucumberScoring().score(
        state.options, seating.sides, state.finished, needs_winner=seating.needs_winner
    )
    return state if tally.over else _deal(state, rng)
