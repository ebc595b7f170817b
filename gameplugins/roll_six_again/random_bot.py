"""The bot that both versions start from."""

from collections.abc import Sequence

from gameplugins.contract import Move, Rng, View


class RandomBot:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(legal_moves)
