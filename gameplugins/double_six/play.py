"""The part of online play that doesn't depend on how a game scores."""

from typing import Protocol, Self, TypeVar

from gameplugins.contract import Move, Options, Play, Rng, Turn, View
from gameplugins.double_six import laying
from gameplugins.double_six.deal import Deal, redeal_hidden
from gameplugins.double_six.views import face_down_tiles
from gameplugins.double_six.words import move_in_words


class HasDeal(Protocol):
    @property
    def deal(self) -> Deal: ...

    def with_deal(self, deal: Deal) -> Self: ...


OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=HasDeal)


class TilePlay(Play[OptionsT, StateT]):
    verdict_events = frozenset({"match_end"})

    def turn(self, state: StateT) -> Turn | None:
        return None if state.deal.to_move is None else Turn((state.deal.to_move,))

    def legal_moves(self, state: StateT, seat: int) -> list[Move]:
        return [laying.as_move(tile, end) for tile, end in laying.choices(state.deal, seat)]

    def open_view(self, state: StateT) -> View:
        return self.view(state, None) | face_down_tiles(state.deal)

    def resample_hidden(self, state: StateT, seat: int | None, rng: Rng) -> StateT:
        return state.with_deal(redeal_hidden(state.deal, seat, rng))

    def describe_move(self, move: Move) -> str:
        return move_in_words(move)
