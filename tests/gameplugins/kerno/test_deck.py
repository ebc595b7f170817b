import math

import numpy as np
import pytest

from gameplugins.contract import InvalidInput
from gameplugins.kerno.deck import own_deck_text, read_deck
from gameplugins.kerno.odds import COLUMN, claim_points, on_keeping, with_rethrows
from tests.gameplugins.kerno.positions import GAME

TEXT = own_deck_text()
ROWS = [line.split(",") for line in TEXT.splitlines()]


def deck(text):
    return dict(GAME.options_type.parse({"deck": text}).points)


def completion_chance(card):
    """The chance of showing this card with one throw and two well-chosen rethrows."""
    shown = np.maximum(claim_points(((card, 1),))[1], 0)
    return float(on_keeping(with_rethrows([shown] * 3)[0])[COLUMN[()]])


def test_each_of_our_64_cards_is_priced_by_its_odds():
    priced = {card: round(3 + 4 * math.log2(1 / completion_chance(card))) for card in deck("")}

    assert len(priced) == 64
    assert priced == deck("")


def test_the_odds_agree_with_a_case_that_can_be_worked_out_on_paper():
    assert completion_chance("666666") == pytest.approx((1 - (5 / 6) ** 3) ** 6)


SAVED = {
    "semicolons": TEXT.replace(",", ";"),
    "tabs": TEXT.replace(",", "\t"),
    "spaces": TEXT.replace(",", "   "),
    "windows": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "old mac": TEXT.replace("\n", "\r"),
    "title and blank rows": "Our cards, 2014\n,\n" + TEXT.upper().replace("\n", "\n\n"),
    "no headings": TEXT.partition("\n")[2],
    "dutch": TEXT.replace("dice,points", "Dobbelstenen,Punten"),
    "other columns": "\n".join(f'note,"{points}", {dice},' for dice, points in ROWS),
    "decimals": "dice,points\n" + "\n".join(f"{dice}.0,{points}.00" for dice, points in ROWS[1:]),
    "spelled out": "\n".join(f"{'-'.join(dice[::-1])},{points}" for dice, points in ROWS[1:]),
    "nothing": " \n",
}


@pytest.mark.parametrize("form", SAVED)
def test_a_deck_reads_the_same_however_it_was_saved(form):
    assert deck(SAVED[form]) == dict(read_deck(""))


def test_repeats_and_copies_are_cards_of_their_own():
    cards = deck("dice,points,copies\naabb,5,2\n11,3,\n11,4,15")

    assert (cards["AABB"], cards["AABB/2"], cards["11"], cards["11/16"]) == (5, 5, 3, 4)
    assert len(cards) == 18


@pytest.mark.parametrize(
    "row",
    [
        *["17,4", "1111111,4", ",4", "Total,600", "NaN,4", "#N/A,4", "1\0,4"],
        *["11,", "11", "11,0", "11,4.5", "11,4,5", "11,-4", "11,100", "11," + "9" * 5000],
    ],
    ids=lambda row: repr(row[:12]),
)
def test_a_bad_row_is_named(row):
    with pytest.raises(InvalidInput, match=r"^deck: Row 68\b"):
        deck(f"Title\n{TEXT}\n{row}")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("decks/mine.csv", "Give the deck itself"),
        ("dice,points\n11,4", "at least 18 cards"),
        ("dice,points,copies\n11,4,301", "Row 2: a deck may have at most 300"),
        ("dice,points,points\n11,4,5", "Row 1: there is more than one"),
        ("1" * 30_001, "at most 30000"),
    ],
    ids=range(5),
)
def test_what_is_no_deck_is_refused(text, reason):
    with pytest.raises(InvalidInput, match=reason):
        deck(text)


def test_a_small_deck_seats_fewer():
    assert GAME.sides(GAME.options_type(deck="dice,points,copies\n11,4,23")) == range(2, 4)
