from collections.abc import Sequence

from gameplugins.contract import Move, Rng, View


class RandomBot:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(legal_moves)


class CarefulBot:
    """Sheds its highest card whenever it may, to keep a low one for the last trick."""

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return max(legal_moves, key=lambda move: move["card"])
