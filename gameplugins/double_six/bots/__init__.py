"""What the bots of any game with these tiles need."""

from collections.abc import Sequence

from gameplugins.contract import Move, Rng, View


class RandomBot:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(legal_moves)


def ends_after(view: View, move: Move) -> tuple[int, int]:
    low, high = move["tile"]
    if move["end"] is None:
        return low, high
    left, right = view["ends"]
    return (low + high - left, right) if move["end"] == "left" else (left, low + high - right)
