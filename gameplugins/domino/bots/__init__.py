"""Players that see only their own view."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gameplugins.contract import Move, Rng, View
from gameplugins.domino.bots.hidden_tiles import likely_deals
from gameplugins.domino.bots.lookahead import move_values
from gameplugins.domino.bots.win_chance import lead_gained
from gameplugins.double_six.bots import ends_after


class GreedyBot:
    """Lays its heaviest tile, as most beginners do."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        most = max(sum(move["tile"]) for move in legal_moves)
        return rng.choice([move for move in legal_moves if sum(move["tile"]) == most])


@dataclass(frozen=True)
class HardBot:
    """Its effort is counted, never timed, so a seeded match goes the same on any machine."""

    tries: int = 1500  # deals that fit the passes
    deals: int = 200  # of those, the likely ones that are played out
    most_lines: int = 15_000

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        moves = _distinct(view, legal_moves)
        if len(moves) == 1:
            return moves[0]
        random = np.random.Generator(np.random.PCG64(rng.below(2**32)))
        deals = likely_deals(view, self.tries, self.deals, random)
        if deals is None:
            return GreedyBot().choose(view, moves, rng)
        return moves[int(move_values(view, moves, deals, self.most_lines, random).argmax())]


def expected_leads(view: View, moves: Sequence[Move]) -> list[float]:
    random = np.random.Generator(np.random.PCG64(0))
    deals = likely_deals(view, 3000, 200, random)
    assert deals is not None
    return [float(lead) for lead in move_values(view, moves, deals, 15_000, random, lead_gained)]


def _distinct(view: View, moves: Sequence[Move]) -> list[Move]:
    """Where both ends show the same number, it doesn't matter which one gets the tile."""
    return list({(*move["tile"], *sorted(ends_after(view, move))): move for move in moves}.values())
