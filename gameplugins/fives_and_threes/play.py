"""Fives and threes online: the contract's functions, put together from the rules."""

from collections.abc import Sequence
from functools import partial

from gameplugins.contract import N_, Event, Move, Rng, Seating, Step, View
from gameplugins.double_six import laying
from gameplugins.double_six.play import TilePlay
from gameplugins.double_six.views import act_event, deal_event
from gameplugins.fives_and_threes import match, views, words
from gameplugins.fives_and_threes.board import BOARD
from gameplugins.fives_and_threes.bots import GreedyBot, HardBot, expected_leads
from gameplugins.fives_and_threes.match import State
from gameplugins.fives_and_threes.options import FivesHand, FivesOptions
from gameplugins.listed_moves import RandomBot


class FivesPlay(TilePlay[FivesOptions, State]):
    state_type = State
    bots = {N_("random"): RandomBot(), N_("greedy"): GreedyBot(), N_("hard"): HardBot()}
    board = BOARD
    judges_moves = True

    def setup(self, options: FivesOptions, seats: Seating, rng: Rng) -> Step[State]:
        state = match.start(options, seats, rng)
        return Step(state, (deal_event(state.deal),))

    def apply(self, state: State, seat: int, move: object, rng: Rng) -> Step[State]:
        after, scored = match.lay(state, seat, *laying.checked(state.deal, seat, move))
        laid, *knocks = map(act_event, after.deal.acts[len(state.deal.acts) :])
        events = (laid, *views.score_events(after, seat, scored), *knocks)
        if after.deal.to_move is not None:
            return Step(after, events)
        closed = match.close_hand(after, rng)
        return Step(closed, (*events, *views.events_after_hand(closed, after.deal)))

    def timeout_move(self, state: State, seat: int) -> Move:
        points = partial(views.pegs_now, self.view(state, seat))
        return max(self.legal_moves(state, seat), key=points)

    def view(self, state: State, seat: int | None) -> View:
        return views.view_of(state, seat)

    def hands(self, state: State) -> list[FivesHand]:
        return [FivesHand(points=points) for points in state.sheet]

    def evaluate(self, view: View, moves: Sequence[Move]) -> list[float]:
        return expected_leads(view, moves)

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        return words.event_in_words(event, names)
