"""What the bots of any game with these tiles need."""

from gameplugins.contract import Move, View


def ends_after(view: View, move: Move) -> tuple[int, int]:
    low, high = move["tile"]
    if move["end"] is None:
        return low, high
    left, right = view["ends"]
    return (low + high - left, right) if move["end"] == "left" else (left, low + high - right)
