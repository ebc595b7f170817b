"""Domino online: the contract's functions, put together from the rules."""

from collections.abc import Sequence
from functools import lru_cache

from gameplugins.contract import N_, Event, Move, Rng, Seating, Step, View
from gameplugins.domino import dealing, views, words
from gameplugins.domino.board import BOARD
from gameplugins.domino.bots import GreedyBot, HardBot, SteadyBot, expected_leads
from gameplugins.domino.hands import DominoHand
from gameplugins.domino.match import close_hand
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.scoring import SheetLine
from gameplugins.domino.sheet import lines_of
from gameplugins.domino.state import LayingHabit, State
from gameplugins.double_six import laying
from gameplugins.double_six.play import TilePlay
from gameplugins.double_six.views import act_event, deal_event
from gameplugins.listed_moves import RandomBot


class DominoPlay(TilePlay[DominoOptions, State]):
    state_type = State
    bots = {
        N_("random"): RandomBot(),
        N_("greedy"): GreedyBot(),
        N_("steady"): SteadyBot(),
        N_("hard"): HardBot(),
    }
    board = BOARD
    judges_moves = True

    def setup(self, options: DominoOptions, seats: Seating, rng: Rng) -> Step[State]:
        deal, events = dealing.open_match(options, seats.seats, rng)
        state = State(options, seats, deal, (0,) * seats.sides, (LayingHabit(),) * seats.seats)
        return Step(state, (*events, deal_event(deal)))

    def apply(self, state: State, seat: int, move: object, rng: Rng) -> Step[State]:
        tile, end = laying.checked(state.deal, seat, move)
        ends_when_out = state.options.hand_ends == "out"
        deal = laying.lay(state.deal, seat, tile, end, ends_when_out=ends_when_out)
        events = tuple(map(act_event, deal.acts[len(state.deal.acts) :]))
        if state.options.has_bonuses:
            events += tuple(views.bonus_events(state.options, state.deal, deal))
        if deal.to_move is not None:
            return Step(state.with_deal(deal), events)
        after = close_hand(state, deal, rng)
        return Step(after, (*events, *views.events_after_hand(after, deal)))

    def timeout_move(self, state: State, seat: int) -> Move:
        return max(self.legal_moves(state, seat), key=lambda move: sum(move["tile"]))

    def view(self, state: State, seat: int | None) -> View:
        return views.view_of(state, seat)

    def hands(self, state: State) -> list[DominoHand]:
        return [_hand(line) for line in lines_of(state.sheet)]

    def evaluate(self, view: View, moves: Sequence[Move]) -> list[float]:
        return expected_leads(view, moves)

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        return words.event_in_words(event, names)


@lru_cache(maxsize=8192)
def _hand(line: SheetLine) -> DominoHand:
    """The host asks for all hands after every move, which would slow a long match down."""
    return DominoHand(
        pips=line.pips, went_out=line.went_out, won_by=line.won_by, bonus=line.bonus or None
    )
