"""Bots that don't look ahead."""

from collections.abc import Sequence

from gameplugins.contract import Move, Rng, View


class RandomBot:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(legal_moves)


class GreedyBot:
    """Lays its heaviest tile, as most beginners do."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        most = max(sum(move["tile"]) for move in legal_moves)
        return rng.choice([move for move in legal_moves if sum(move["tile"]) == most])
