from dataclasses import replace

from gameplugins.contract import Rng, Seating
from gameplugins.kerno.deck import own_deck_text
from gameplugins.kerno.game import Kerno

GAME = Kerno()
PLAY = GAME.play
RNG = Rng(b"tests", "move")
LETTER_DECK = own_deck_text() + "AABB,5\nAAA,4\nAA66,6\nABCDE,3\n11,2\n"


def position(dice="235556", *, seats=2, hand="", middle="", laid=(), options=None, **changes):
    """Seat 0 has just thrown. The cards named are in place, and the others are dealt round them."""
    parsed = GAME.options_type.parse(options or {})
    laid = [tuple(cards.split()) for cards in [*laid, *[""] * seats][:seats]]
    placed = {*hand.split(), *middle.split(), *sum(laid, ())}
    rest = [card for card in parsed.points if card not in placed]  # the hardest go out first
    hands = [hand.split(), *([] for _ in range(seats - 1))]
    open_cards = middle.split()
    for cards, size in [*((each, 5) for each in hands), (open_cards, 8)]:
        while len(cards) < size:
            cards.append(rest.pop())
    state = replace(
        PLAY.setup(parsed, Seating(seats, seats), RNG).state,
        start=0,
        to_move=1,
        dice=tuple(sorted(map(int, dice))),
        hands=tuple(tuple(sorted(cards)) for cards in hands),
        middle=tuple(open_cards),
        laid=tuple(laid),
        pile=tuple(rest),
    )
    return replace(state, **changes)


def bought(dice, **details):
    """Seat 0 has taken the throw for nothing."""
    return make(position(dice, **details), *["pass"] * (details.get("seats", 2) - 1))


def make(state, *moves):
    """Each move is a bid's amount, a type, or a whole move."""
    for move in moves:
        if not isinstance(move, dict):
            move = {"type": move} if isinstance(move, str) else {"type": "bid", "amount": move}
        state = PLAY.apply(state, state.to_move, move, RNG).state
    return state


def claim(cards=""):
    return {"type": "claim", "cards": cards.split()}


def with_card(kind, card):
    return {"type": kind, "card": card}


def offered(state, kind):
    return [move for move in PLAY.legal_moves(state, state.to_move) if move["type"] == kind]
