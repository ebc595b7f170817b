"""Pairs of outcomes whose luck differs in a single draw.

Two independent deals differ in nearly everything, open cards included, so comparing them
proves nothing. One changed draw moves at most three cards of a shuffle, and often leaves all
that is public as it was.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from gameplugins.contract import Rng

T = TypeVar("T")


@dataclass
class _Draws:
    """Shared by an `Rng` and the streams made from it."""

    changed: int | None = None
    by: int = 0
    bounds: list[int] = field(default_factory=list)


class _NudgedRng(Rng):
    def __init__(self, source: Rng, draws: _Draws) -> None:
        self._source = source
        self._draws = draws

    def stream(self, name: str) -> Rng:
        return _NudgedRng(self._source.stream(name), self._draws)

    def below(self, bound: int) -> int:
        draws = self._draws
        shift = draws.by if len(draws.bounds) == draws.changed else 0
        draws.bounds.append(bound)
        return (self._source.below(bound) + shift) % bound


def twins(
    outcome: Callable[[Rng], T], luck: Callable[[], Rng], count: int, rng: Rng
) -> Iterator[tuple[T, T]]:
    """Up to `count` pairs: the outcome of `luck()`, and the same with one of its draws changed."""
    draws = _Draws()
    original = outcome(_NudgedRng(luck(), draws))
    open_draws = [index for index, bound in enumerate(draws.bounds) if bound > 1]
    for index in rng.shuffled(open_draws)[:count]:
        nudged = _Draws(changed=index, by=1 + rng.below(draws.bounds[index] - 1))
        twin = outcome(_NudgedRng(luck(), nudged))
        # A draw more or less, as when a tie is thrown again, shifts all the luck after it.
        if nudged.bounds == draws.bounds:
            yield original, twin
