"""Bots for version 1.

Both put a worth on every kind of throw, and stop once the throw on the table is worth more
than the throws that are left. They differ in what they know of the pile.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from gameplugins.contract import Move, Rng, View
from gameplugins.roll_six_again.odds import DICE, OUTCOMES, SIX, THROWS
from gameplugins.roll_six_again.options import MOST_OF_A_VALUE, VALUES

SPREAD = 2.0  # how far the points still in the pile can swing a game, for each root of them
TIE_BREAKER = 1 / 3000  # points still count in a decided game, so that it is played out briskly
MOST_POINTS = MOST_OF_A_VALUE * sum(VALUES)


class ThrowKind(NamedTuple):
    """All that matters about a throw."""

    sixes: int
    faces: frozenset[int]  # the card values that it matches

    @classmethod
    def of(cls, dice: Sequence[int]) -> "ThrowKind":
        sixes = dice.count(SIX)
        return cls(sixes, frozenset(dice) - {SIX} if sixes else frozenset())


@cache
def _ways_of_kinds() -> Counter[ThrowKind]:
    kinds: Counter[ThrowKind] = Counter()
    for dice, ways in THROWS.items():
        kinds[ThrowKind.of(dice)] += ways
    return kinds


def _worth_stopping_on(
    worth: Callable[[ThrowKind], float], throws: int
) -> list[frozenset[ThrowKind]]:
    """For each number of throws left, the kinds that beat throwing on."""
    kinds = [(kind, ways, worth(kind)) for kind, ways in _ways_of_kinds().items()]
    throwing_on = -math.inf
    stops = []
    for _left in range(throws):
        stops.append(frozenset(kind for kind, _, value in kinds if value >= throwing_on - 1e-12))
        throwing_on = sum(ways * max(value, throwing_on) for _, ways, value in kinds) / OUTCOMES
    return stops


class SteadyPushBot:
    """Maximises the turn's expected score, as if every card came from a full deck."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        deck, kind = tuple(view["deck"]), ThrowKind.of(view["dice"])
        if view["phase"] == "daring":
            gain = _expected_from_drawing(deck, kind.faces, view["at_stake"]) - view["at_stake"]
            return {"type": "draw" if gain > 1e-9 else "bank"}
        stops = _steady_stops(deck, view["throws"] + view["throws_left"])
        return {
            "type": "stop" if view["throws"] and kind in stops[view["throws_left"]] else "throw"
        }


@lru_cache(maxsize=16)
def _steady_stops(deck: tuple[int, ...], throws: int) -> list[frozenset[ThrowKind]]:
    def expected(kind: ThrowKind, free_cards: int, stake: int) -> float:
        if not free_cards:
            return _expected_from_drawing(deck, kind.faces, stake) if kind.faces else stake
        return sum(
            deck[value - 1] * expected_once(kind, free_cards - 1, stake + value) for value in VALUES
        ) / sum(deck)

    expected_once = cache(expected)
    return _worth_stopping_on(lambda kind: expected(kind, kind.sixes, 0), throws)


@lru_cache(maxsize=8192)
def _expected_from_drawing(deck: tuple[int, ...], faces: frozenset[int], stake: int) -> float:
    """The expected score of turning up one more card, and playing on well."""
    chances = {value: deck[value - 1] / sum(deck) for value in faces}
    risk = 1 - sum(chances.values())
    gain = sum(value * chance for value, chance in chances.items())

    def after_a_match(stake: int) -> float:
        # The risk grows with the stake and the gain doesn't, so one look ahead is enough. The
        # cap is for an odd deck in which every card matches.
        if stake * risk >= gain or stake > 100:
            return stake
        return _expected_from_drawing(deck, faces, stake)

    return sum(chance * after_a_match(stake + value) for value, chance in chances.items())


@dataclass(frozen=True)
class KnownPosition:
    """What a player with a perfect memory knows."""

    unseen: tuple[int, ...]  # how many of each value lie on top, in an unknown order
    under: tuple[int, ...]  # the cards below those, in order
    lead: int  # over the best of the others
    stake: int

    @classmethod
    def of(cls, view: View) -> "KnownPosition":
        others = list(view["scores"])
        lead = others.pop(view["seat"]) - max(others)
        memory = view["memory"]
        return cls(tuple(memory["unseen"]), tuple(memory["under"]), lead, view["at_stake"])

    def plans(self, free: int, faces: frozenset[int]) -> Iterator[tuple[float, float, int]]:
        """For turning up 1, 2, 3… cards, of which the first `free` needn't match: the exact
        chance of getting that far, the points then expected, and the number of cards."""
        count, points = sum(self.unseen), _points(self.unseen, VALUES)
        matching = sum(self.unseen[value - 1] for value in faces)
        mean = _points(self.unseen, faces) / matching if matching else 0
        free_unseen = min(free, count)
        chance, won = 1.0, free_unseen * points / count if count else 0.0
        if 0 < free <= count:
            yield chance, won, free
        for tested in range(1, count - free_unseen + 1):
            if tested > matching:
                return
            chance *= (matching - tested + 1) / (count - tested + 1)
            # The free cards are any of those that the tested ones leave.
            others = free_unseen * (points - tested * mean) / (count - tested) if free else 0
            won = tested * mean + others
            yield chance, won, free_unseen + tested
        for cards, card in enumerate(self.under, count + 1):
            if cards > free and card not in faces:
                return
            won += card
            yield chance, won, cards

    def best_plan(self, free: int, faces: frozenset[int]) -> float:
        """The worth of turning up cards, and banking at the best moment."""
        lost = self.worth(-self.stake, 0)  # the stake goes back into the pile
        best = -math.inf
        for chance, points, cards in self.plans(free, faces):
            if cards >= min(free + 1, DICE):
                best = max(best, lost + chance * (self.worth(points, cards) - lost))
                if lost + chance * (1 + TIE_BREAKER * MOST_POINTS - lost) < best:
                    break  # no later plan can be better
        return lost if best == -math.inf else best

    def worth(self, points: float, cards: int) -> float:
        """Roughly the chance of winning, after banking the stake and these from the pile."""
        lead = self.lead + self.stake + points
        left = _points(self.unseen, VALUES) + sum(self.under) - points
        ends = points >= 0 and sum(self.unseen) + len(self.under) - cards < DICE
        if ends or abs(lead) > left:
            chance = 0.5 if lead == 0 else float(lead > 0)
        else:
            chance = 0.5 + 0.5 * math.tanh(lead / (SPREAD * math.sqrt(left)))
        return chance + TIE_BREAKER * (self.stake + points)


def _points(counts: tuple[int, ...], values: Sequence[int] | frozenset[int]) -> int:
    return sum(value * counts[value - 1] for value in values)


class HardPushBot:
    """Counts the cards, remembers those under the pile, and plays for the win."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        if view["phase"] == "ready":
            return {"type": "throw"}
        position, kind = KnownPosition.of(view), ThrowKind.of(view["dice"])
        if view["phase"] == "daring":
            dares = position.best_plan(0, kind.faces) > position.worth(0, 0)
            return {"type": "draw" if dares else "bank"}
        stops = _hard_stops(position, view["throws"] + view["throws_left"])
        return {"type": "stop" if kind in stops[view["throws_left"]] else "throw"}


@lru_cache(maxsize=64)
def _hard_stops(position: KnownPosition, throws: int) -> list[frozenset[ThrowKind]]:
    def worth(kind: ThrowKind) -> float:
        return position.best_plan(*kind) if kind.sixes else position.worth(0, 0)

    return _worth_stopping_on(worth, throws)
