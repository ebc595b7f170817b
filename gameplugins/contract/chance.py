"""Randomness that replays on any Python.

Block `n` of the stream `name` is HMAC-SHA256(secret, "name/n"), read as eight big-endian
32-bit words. `below` rejects the words that would bias it; `shuffled` is Fisher-Yates from
the last item down.
"""

import hmac
import struct
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")
_WORDS = 2**32


class Rng:
    """One stream of a match's secret. The host gives each move, and each bot, a fresh one."""

    __slots__ = ("_block", "_name", "_secret", "_words")

    def __init__(self, secret: bytes, name: str) -> None:
        self._secret = secret
        self._name = name
        self._block = 0
        self._words: list[int] = []

    def stream(self, name: str) -> "Rng":
        """The start of a named stream, such as `deal:3`, whatever moves came before.

        Tables that play duplicate deals get the same streams. Use each name once.
        """
        return Rng(self._secret, f"named:{name}")

    def below(self, bound: int) -> int:
        """A whole number from 0 up to but not including `bound`."""
        if not 0 < bound <= _WORDS:
            raise ValueError(f"The bound must be from 1 to {_WORDS}, not {bound}.")
        unbiased = _WORDS - _WORDS % bound
        while True:
            if not self._words:
                digest = hmac.digest(self._secret, f"{self._name}/{self._block}".encode(), "sha256")
                self._words = list(reversed(struct.unpack(">8I", digest)))
                self._block += 1
            if (word := self._words.pop()) < unbiased:
                return word % bound

    def dice(self, count: int) -> tuple[int, ...]:
        return tuple(self.below(6) + 1 for _ in range(count))

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
