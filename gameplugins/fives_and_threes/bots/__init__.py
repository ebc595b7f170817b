"""Players that see only their own view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gameplugins.contract import Move, Rng, View
from gameplugins.double_six.bots.possible_deals import weighed_deals
from gameplugins.fives_and_threes.bots.habits import chance_of_choices
from gameplugins.fives_and_threes.bots.lookahead import move_values
from gameplugins.fives_and_threes.bots.win_chance import lead_pegged
from gameplugins.fives_and_threes.scoring import ends_are_alike
from gameplugins.fives_and_threes.views import needed, pegs_now


class GreedyBot:
    """Takes the most points now."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        points = [pegs_now(view, move) for move in legal_moves]
        most = max(points)
        return rng.choice([move for move, n in zip(legal_moves, points, strict=True) if n == most])


@dataclass(frozen=True)
class HardBot:
    """Its effort is counted, never timed, so a seeded match goes the same on any machine."""

    tries: int = 1500  # deals that fit the knocks
    deals: int = 200  # of those, the likely ones that are played out
    most_lines: int = 8000

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        moves = [move for move in legal_moves if move == _standing_for(view, move)]
        winning = [move for move in moves if pegs_now(view, move) == needed(view)]
        if winning or len(moves) == 1:
            return (winning or moves)[0]
        random = np.random.default_rng(rng.below(2**32))
        deals = weighed_deals(view, self.tries, self.deals, random, chance_of_choices)
        if deals is None:
            return GreedyBot().choose(view, moves, rng)
        return moves[int(move_values(view, moves, deals, self.most_lines, random).argmax())]


_REVIEW = HardBot(tries=4000, deals=600, most_lines=24_000)


def expected_leads(view: View, moves: Sequence[Move]) -> list[float]:
    """For reviews. It looks harder than `hard` does, and always with the same luck."""
    same = [_standing_for(view, move) for move in moves]
    distinct = [move for index, move in enumerate(same) if move not in same[:index]]
    random = np.random.default_rng(0)
    deals = weighed_deals(view, _REVIEW.tries, _REVIEW.deals, random, chance_of_choices)
    if deals is None:
        return [float(pegs_now(view, move)) for move in moves]
    leads = move_values(view, distinct, deals, _REVIEW.most_lines, random, lead_pegged)
    return [float(leads[distinct.index(move)]) for move in same]


def _standing_for(view: View, move: Move) -> Move:
    """Where the ends are alike, the left one stands for both."""
    return move | {"end": "left"} if view["chain"] and ends_are_alike(view["chain"]) else move
