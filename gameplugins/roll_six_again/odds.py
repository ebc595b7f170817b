"""Exact odds of five dice."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

DICE = 5
SIX = 6
OUTCOMES: int = SIX**DICE


def _ways(dice: Sequence[int]) -> int:
    return factorial(DICE) // prod(map(factorial, Counter(dice).values()))


THROWS = {dice: _ways(dice) for dice in combinations_with_replacement(range(1, SIX + 1), DICE)}
"""Every throw, sorted, and in how many of the 7,776 ways it falls."""


def matches(dice: Sequence[int], cards: Sequence[int]) -> bool:
    """Whether five dice match five cards, one die to a card, with sixes wild."""
    return all(die == SIX or dice.count(die) <= cards.count(die) for die in dice)


def match_chance(cards: Sequence[int]) -> Fraction:
    """The chance that one throw matches these five cards."""
    return _chance_of_shape(tuple(sorted(map(cards.count, set(cards)))))


@cache
def _chance_of_shape(shape: tuple[int, ...]) -> Fraction:
    cards = [value for value, copies in enumerate(shape, 1) for _ in range(copies)]
    return Fraction(sum(ways for dice, ways in THROWS.items() if matches(dice, cards)), OUTCOMES)
