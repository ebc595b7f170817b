"""How a breach of the contract is reported, with all that it takes to see it again."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gameplugins.contract import Game, Options, Seating

LONGEST_QUOTE = 300


class ConformanceError(AssertionError):
    """What a game did wrong, and where."""


class Fault(Exception):
    """What a check found. `located` adds the place."""


@dataclass(frozen=True)
class Case:
    """One table at which a game is tried."""

    game: Game[Any, Any]
    options: Options
    sides: int
    seed: int
    needs_winner: bool

    @cached_property
    def seating(self) -> Seating:
        seats = self.sides * self.game.seats_per_side(self.options)
        return Seating(seats, self.sides, self.needs_winner)

    @cached_property
    def secret(self) -> bytes:
        return hashlib.sha256(str(self).encode()).digest()

    def __str__(self) -> str:
        given = quote(self.options.model_dump(mode="json", exclude_unset=True))
        knockout = ", one winner needed" if self.needs_winner else ""
        return f"{self.game.key}, options {given}, {self.sides} sides{knockout}, seed {self.seed}"


@contextmanager
def located(place: Callable[[], str]) -> Iterator[None]:
    """Turns a fault, or anything that the game raises, into a report that names the place."""
    try:
        yield
    except Fault as fault:
        raise ConformanceError(f"{fault}\nAt: {place()}") from fault.__cause__
    except Exception as error:
        raise ConformanceError(f"The game raised {error!r}.\nAt: {place()}") from error


def require(condition: object, message: str) -> None:
    if not condition:
        raise Fault(message)


def require_same(first: object, second: object, message: str) -> None:
    if first != second:
        raise Fault(f"{message} {_difference(first, second)}")


def through_json(value: Any, what: str) -> Any:
    """The value as it comes back from the database or the API."""
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise Fault(f"{what} is not JSON: {error}.") from None


def quote(value: object) -> str:
    text = json.dumps(value, default=repr)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."


def _difference(first: Any, second: Any, path: str = "") -> str:
    """The first place where two unequal values differ."""
    keys: Any = ()
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        keys = first
    elif type(first) is type(second) and type(first) in (list, tuple) and len(first) == len(second):
        keys = range(len(first))
    for key in keys:
        if first[key] != second[key]:
            return _difference(first[key], second[key], f"{path}[{key!r}]")
    return f"Compare{f' at {path}' if path else ''}: {quote(first)} and {quote(second)}."
