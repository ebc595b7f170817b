"""Finite fields. An element is a polynomial whose coefficients are its digits in base `prime`."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True)
class FiniteField:
    prime: int
    powers: tuple[int, ...]  # of a generator: every element but 0, starting at 1

    def add(self, first: int, second: int) -> int:
        return _add(first, second, self.prime)

    def multiply(self, first: int, second: int) -> int:
        if not first or not second:
            return 0
        exponent = self.powers.index(first) + self.powers.index(second)
        return self.powers[exponent % len(self.powers)]


@cache
def finite_field(order: int) -> FiniteField | None:
    """The field with this many elements, or None unless that is a power of a prime."""
    if order < 2:
        return None
    prime = next(divisor for divisor in range(2, order + 1) if order % divisor == 0)
    if prime ** order.bit_length() % order:
        return None
    candidates = (_powers_of_x(order, prime, overflow) for overflow in range(1, order))
    return next(
        FiniteField(prime, powers) for powers in candidates if set(powers) == set(range(1, order))
    )


def _powers_of_x(order: int, prime: int, overflow: int) -> tuple[int, ...]:
    """1, x, x², … where the first power of x too high to be an element equals `overflow`."""
    powers = [1]
    for _ in range(order - 2):
        carried, power = divmod(powers[-1] * prime, order)
        for _ in range(carried):
            power = _add(power, overflow, prime)
        powers.append(power)
    return tuple(powers)


def _add(first: int, second: int, prime: int) -> int:
    total, place = 0, 1
    while first or second:
        total += (first + second) % prime * place
        first, second, place = first // prime, second // prime, place * prime
    return total
