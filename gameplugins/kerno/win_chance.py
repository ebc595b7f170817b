"""How `hard` judges a position: an estimate of each player's chance of winning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gameplugins.contract import View
from gameplugins.kerno.odds import Table
from gameplugins.kerno.options import BONUS

# Tuned in simulation; all are in points.
CARD_WORTH = 1.0  # a laid card is a step toward the bonus and the choice of when to end
PURSE_WORTH = 10.0  # the most that being able to bid is worth, beyond the chips themselves
PURSE_SIZE = 8.0  # the chips that secure about two thirds of that
LUCK = 4.0  # the swing to expect for each root of the cards still to lay
TIE_BREAKER = 1e-4  # in a game that is won or lost either way, still prefer points


@dataclass(frozen=True)
class WinEstimate:
    card_points: tuple[int, ...]
    cards: tuple[int, ...]
    chips: tuple[int, ...]
    cards_to_end: int

    @classmethod
    def of(cls, view: View) -> "WinEstimate":
        """Secret chips are taken to be as many as one's own."""
        players = view["players"]
        guess = max(players[view["seat"]]["chips"], view["bid"])
        return cls(
            tuple(player["card_points"] for player in players),
            tuple(len(player["laid"]) for player in players),
            tuple(guess if player["chips"] is None else player["chips"] for player in players),
            view["cards_to_end"],
        )

    def paying(self, payer: int, amount: int, start: int | None = None) -> "WinEstimate":
        """After a payment: to the start player if that is somebody else, or to the bank."""
        chips, points = list(self.chips), list(self.card_points)
        points[payer] -= max(0, amount - chips[payer])
        chips[payer] = max(0, chips[payer] - amount)
        if start is not None and start != payer:
            chips[start] += amount
        return replace(self, chips=tuple(chips), card_points=tuple(points))

    def chance(self, seat: int, points: float, cards: int) -> float:
        """This seat's chance of winning after it lays `cards` cards worth `points`."""
        return float(self._chances(seat, np.array(points), cards))

    def best_chances(self, seat: int, claims: Sequence[Table]) -> Table:
        """For each table of `claim_points` and each throw, the chance after the best claim."""
        best = np.zeros((len(claims), claims[0].shape[1])) - 1
        for cards in range(max(map(len, claims))):
            hands = [n for n, table in enumerate(claims) if cards < len(table)]
            points = np.array([claims[n][cards] for n in hands])
            best[hands] = np.maximum(best[hands], self._chances(seat, points, cards))
        return best

    def share_of_the_rest(self, seat: int, rival: int) -> float:
        """This seat's chance of winning, given that the rival doesn't."""
        weights = self._weights(max(self.cards))
        return weights[seat] / sum(weight for n, weight in enumerate(weights) if n != rival)

    def _chances(self, seat: int, points: Table, cards: int) -> Table:
        laid = self.cards[seat] + cards
        if cards and laid >= self.cards_to_end:
            scores = [sum(each) for each in zip(self.card_points, self.chips, strict=True)]
            lead = scores.pop(seat) + BONUS - max(scores)
            chance = 0.5 + 0.5 * np.sign(lead + points)
        else:
            most = max(*self.cards, laid)
            weights = self._weights(most)
            edge = math.log(weights.pop(seat) / sum(weights))
            chance = 0.5 + 0.5 * np.tanh(
                (edge + (points + CARD_WORTH * cards) / self._luck(most)) / 2
            )
        chances: Table = np.where(
            points < 0, -1, chance + TIE_BREAKER * (points + self.chips[seat])
        )
        return chances

    def _weights(self, most_cards: int) -> list[float]:
        """Proportional to each seat's chance of winning."""
        strengths = [
            points + chips + CARD_WORTH * cards + PURSE_WORTH * (1 - math.exp(-chips / PURSE_SIZE))
            for points, chips, cards in zip(self.card_points, self.chips, self.cards, strict=True)
        ]
        top, luck = max(strengths), self._luck(most_cards)
        return [math.exp(max(-50, (strength - top) / luck)) for strength in strengths]

    def _luck(self, most_cards: int) -> float:
        return LUCK * math.sqrt(max(1, self.cards_to_end - most_cards))
