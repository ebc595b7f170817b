"""Bots for version 2, where the one real choice is whether to swap."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement

from gameplugins.contract import Move, Rng, View
from gameplugins.roll_six_again.odds import DICE, match_chance
from gameplugins.roll_six_again.options import VALUES
from gameplugins.roll_six_again.turns import Cards, without

TYPICAL_CARDS = (1, 2, 3, 4, 4), (2, 2, 3, 4, 4)  # the two commonest shapes, near the mean sum


class SteadyMatchBot:
    """Never swaps, and uses every throw."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        if view["phase"] == "swapping":  # it took over somebody's seat halfway
            return {"type": "put_back", "cards": sorted(view["taken"])}
        return {"type": "throw"}


class HardMatchBot:
    """Swaps when the cards that it may get repay the lost turn."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        if view["phase"] == "throwing" or len(legal_moves) == 1:
            return legal_moves[0]
        cards = tuple(view["face_up"][view["seat"]])
        throws = view["throws_left"]
        turns = _turns_left(view)
        if view["phase"] == "swapping":
            return max(
                legal_moves,
                key=lambda move: _worth(without(cards, move["cards"]), throws, max(1, turns - 1)),
            )
        swapping = sum(
            chance * _worth_of_best_five(tuple(sorted((*cards, *pair))), throws, turns - 1)
            for pair, chance in next_two(view["memory"]["unseen"], view["memory"]["under"])
        )
        return {"type": "swap" if swapping > _worth(cards, throws, turns) else "throw"}


def next_two(unseen: Sequence[int], under: Sequence[int]) -> Iterator[tuple[Cards, float]]:
    """The pairs that may be on top of the pile, with the exact chance of each."""
    count = sum(unseen)
    if count < 2:
        last_unseen = [value for value in VALUES if unseen[value - 1]]
        yield (*last_unseen, *under)[:2], 1.0
        return
    for low, high in combinations_with_replacement(VALUES, 2):
        ways = unseen[low - 1] * (unseen[low - 1] - 1 if low == high else 2 * unseen[high - 1])
        if ways:
            yield (low, high), ways / (count * (count - 1))


def _turns_left(view: View) -> int:
    """About how many turns this seat still gets, counting this one."""
    fives = (view["pile_size"] + len(view["taken"])) // DICE
    per_round = len(view["scores"]) * _success(TYPICAL_CARDS[1], view["throws_left"])
    return max(1, round(float(fives / per_round)))


@lru_cache(maxsize=1024)
def _success(cards: Cards, throws: int) -> float:
    return 1 - (1 - float(match_chance(cards))) ** throws


@lru_cache(maxsize=4096)
def _worth(cards: Cards, throws: int, turns: int) -> float:
    """The points expected in `turns` turns, from these cards and then from typical ones."""
    chance = _success(cards, throws)
    banked = 1 - (1 - chance) ** turns
    typical = sum(map(sum, TYPICAL_CARDS)) / sum(1 / _success(c, throws) for c in TYPICAL_CARDS)
    return banked * sum(cards) + (turns - banked / chance) * typical


@lru_cache(maxsize=4096)
def _worth_of_best_five(seven: Cards, throws: int, turns: int) -> float:
    return max(_worth(five, throws, turns) for five in combinations(seven, DICE))
