import pytest

from gameplugins.domino.options import DominoOptions
from gameplugins.domino.rulebooks import RULE_BOOKS, rules_in_words

BOOKS = {book.key: DominoOptions.parse(book.options) for book in RULE_BOOKS}
EVERYWHERE = [
    "Two pairs play each other. Partners sit opposite.",
    "Each player takes 7 tiles. Nobody draws more.",
    "Play goes anticlockwise.",
    "Whoever holds 6-6 opens the first hand with it.",
    "A hand ends when a player lays their last tile, or when nobody can lay.",
    "The pair that goes out first wins the hand, whatever the partner still holds.",
]
WINNER_STARTS = "After that, the winner of a hand starts the next."
TO_200 = [
    "If nobody goes out, the side with the fewest pips wins the hand. A tie scores nothing.",
    "The winner of a hand scores all the pips that are left, its own too.",
    "The first side to reach 200 wins the match.",
]
REGIONAL = {
    "spanish": [*TO_200, "After that, the start passes to the next player with each hand."],
    "dominican": [
        *TO_200,
        WINNER_STARTS,
        "Going out with a tile that fits both ends, and is no double, earns 25 extra.",
        "A tile after which all the others pass, and you lay again, earns 25 extra.",
    ],
    "six-love": [
        WINNER_STARTS,
        "If nobody goes out, the player with the fewest pips wins the hand for their pair. "
        "A tie scores nothing.",
        "The winner of a hand scores 1 point.",
        "When the side on 0 wins a hand while the other has points, both go back to 0.",
        "The first side to reach 6 wins the match.",
    ],
}


@pytest.mark.parametrize("key", REGIONAL)
def test_a_regional_rule_book_reads_as_its_tables_play(key):
    assert set(rules_in_words(BOOKS[key]).values()) == {*EVERYWHERE, *REGIONAL[key]}


def test_the_leaflets_three():
    three = (BOOKS[key] for key in ("penalty-100", "penalty-200", "collect-121"))

    assert [(each.scoring, each.target, each.opening) for each in three] == [
        ("penalty", 100, "die"),
        ("penalty", 200, "die"),
        ("collect", 121, "draw"),
    ]
