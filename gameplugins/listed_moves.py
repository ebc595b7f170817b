"""What needs only the list of legal moves: checking a move against it, and taking any."""

from collections.abc import Callable, Sequence

from gameplugins.contract import IllegalMove, Move, Rng, View, _


def listed_move(
    move: object,
    legal_moves: Sequence[Move],
    *,
    seat: int,
    to_move: int | None,
    why_not: Callable[[Move], str],
) -> Move:
    """The legal move that this is. `to_move` is None once the game is over."""
    if to_move is None:
        raise IllegalMove(_("The game is over."))
    if seat != to_move:
        raise IllegalMove(_("It is not your turn."))
    if not isinstance(move, dict) or not isinstance(move.get("type"), str):
        raise IllegalMove(_('A move is an object with a "type".'))
    for legal in legal_moves:
        # To Python True and 1.0 equal 1, but neither is a bid, a card or a die.
        if move == legal and all(repr(move[key]) == repr(legal[key]) for key in legal):
            return legal
    raise IllegalMove(why_not(move))


class RandomBot:
    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        return rng.choice(legal_moves)
