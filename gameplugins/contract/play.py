"""The part that a game provides to be played online: set-up, moves, bots and a board."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from pydantic import TypeAdapter

from gameplugins.contract.chance import Rng
from gameplugins.contract.values import Hand, Options

Json = dict[str, Any]
Move = Json  # has a "type"
View = Json
Event = Json  # has a "type"; every seat and spectator sees every event

OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT")


class IllegalMove(ValueError):
    """A refused move, with a reason that a player understands."""


@dataclass(frozen=True)
class Seating:
    """Seats go clockwise from 0. Seat `n` plays for side `n % sides`, so partners sit opposite."""

    seats: int
    sides: int
    needs_winner: bool = False


@dataclass(frozen=True)
class Window:
    """A sand timer that the host runs, from the first turn that shows this `key`.

    It replaces the turn's clock. When it runs out the host plays the timeout move, which
    doesn't count against the player. Moves of a type in `paced` are `gap` seconds apart.
    """

    key: str
    seconds: float
    gap: float = 0
    paced: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Turn:
    seats: tuple[int, ...]  # who may move now
    window: Window | None = None


@dataclass(frozen=True)
class Step(Generic[StateT]):
    state: StateT
    events: tuple[Event, ...] = ()


class Bot(Protocol):
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move: ...


@dataclass(frozen=True)
class Board:
    """A template in Django's language, and its stylesheet.

    `context(view, legal_moves, names)` is pure, and gives the template more to draw from.
    A board may extend or include the templates of its `base`, whose styles come before its own.
    """

    template: Path
    stylesheet: Path
    context: Callable[[View, Sequence[Move], Sequence[str]], Mapping[str, Any]] | None = None
    base: "Board | None" = None

    @property
    def layers(self) -> tuple["Board", ...]:
        """This board, and then those that it builds on."""
        return (self, *self.base.layers) if self.base else (self,)


class Play(ABC, Generic[OptionsT, StateT]):
    """The rules as pure functions of an immutable state, which only they ever see."""

    state_type: type[StateT]  # a frozen dataclass, or anything else that pydantic can store
    bots: Mapping[str, Bot]  # weakest first
    board: Board | None = None
    # The types of event that name the match's winner. After a forfeit the host does that itself.
    verdict_events: frozenset[str] = frozenset()
    # `evaluate` is called only if this is set, since an older plugin may have one of its own.
    judges_moves: bool = False

    @abstractmethod
    def setup(self, options: OptionsT, seats: Seating, rng: Rng) -> Step[StateT]: ...

    @abstractmethod
    def turn(self, state: StateT) -> Turn | None:
        """Who is to move, or None once the match is over."""

    @abstractmethod
    def legal_moves(self, state: StateT, seat: int) -> Sequence[Move]:
        """Every move that this seat may make now; none if it is not to move."""

    @abstractmethod
    def apply(self, state: StateT, seat: int, move: object, rng: Rng) -> Step[StateT]:
        """Raises `IllegalMove` for anything, of any shape, that `legal_moves` doesn't list."""

    @abstractmethod
    def timeout_move(self, state: StateT, seat: int) -> Move:
        """The legal move that the host plays when this seat's time is up."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> View:
        """All that this seat, or for None a spectator, can see or would remember."""

    @abstractmethod
    def hands(self, state: StateT) -> Sequence[Hand]:
        """The finished hands, as a scorer would have written them down."""

    @abstractmethod
    def resample_hidden(self, state: StateT, seat: int | None, rng: Rng) -> StateT:
        """The state with everything that is hidden from this seat dealt again."""

    def open_view(self, state: StateT) -> View:
        """A spectator's view with all hands open, for replays of a finished match."""
        return self.view(state, None)

    def evaluate(self, view: View, moves: Sequence[Move]) -> Sequence[float] | None:
        """For reviews: the lead in points that the viewer's side can expect from each move.

        The same view and moves always give the same values. None for a position that isn't judged.
        """
        return None

    def describe_event(self, event: Event, names: Sequence[str]) -> str:
        """What happened, in words. `names` has one name for each seat."""
        return _in_words(event)

    def describe_move(self, move: Move) -> str:
        """The label of a button that makes this move."""
        return _in_words(move)

    def upgrade(self, stored: Json, version: int) -> Json | None:
        """State that an older version of the game stored, in today's form; None if it can't be."""
        return None

    def dump(self, state: StateT) -> Json:
        stored: Json = self._adapter.dump_python(state, mode="json")
        return stored

    def load(self, stored: Json) -> StateT:
        return self._adapter.validate_python(stored)

    @cached_property
    def _adapter(self) -> TypeAdapter[StateT]:
        return TypeAdapter(self.state_type)


def _in_words(fields: Json) -> str:
    details = ", ".join(f"{key} {value}" for key, value in fields.items() if key != "type")
    return f"{fields['type']}: {details}" if details else str(fields["type"])
