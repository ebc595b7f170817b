from fractions import Fraction

import pytest

from gameplugins.contract import InvalidInput
from tests.gameplugins.kerno.positions import GAME

OPTIONS = GAME.options_type()
HAND = {"card_points": [40, 33], "chips": [3, 15], "highest_card": [12, 13], "ended_by": 0}


def tally(**changes):
    return GAME.score(OPTIONS, 2, [GAME.hand_type.parse(HAND | changes)])


def test_a_score_is_cards_plus_chips_plus_the_bonus():
    assert tally().totals == (48, 48)
    assert tally(ended_by=None).totals == (43, 48)


def test_a_tie_goes_to_the_highest_card_and_is_then_shared():
    assert tally().places == (2, 1)
    assert tally(highest_card=[13, 13]).places == (1, 1)


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"chips": [26, 15]}, ("chips",)),
        ({"chips": [3]}, ("chips",)),
        ({"chips": [3, True]}, ("chips", 1)),
        ({"card_points": [-1, 33]}, ("card_points", 0)),
        ({"highest_card": [12, 34]}, ("highest_card", 1)),
        ({"highest_card": [0, 13]}, ("highest_card", 0)),
        ({"ended_by": 2}, ("ended_by",)),
        ({"ended_by": True}, ("ended_by",)),
        ({"card_points": [0, 33], "highest_card": [0, 13]}, ("ended_by",)),
    ],
)
def test_an_impossible_hand_names_its_field(changes, path):
    with pytest.raises(InvalidInput) as refusal:
        tally(**changes)

    assert refusal.value.problems[0].path[-len(path) :] == path


def test_ending_the_game_with_one_card_is_doubted():
    slip = GAME.hand_type.parse(HAND | {"card_points": [12, 33]})

    assert [doubt.side for doubt in GAME.doubts(OPTIONS, slip)] == [0]
    assert not list(GAME.doubts(OPTIONS, GAME.hand_type.parse(HAND)))


@pytest.mark.parametrize("totals", [[-1, 40], [Fraction(81, 2), 40]])
def test_bare_totals_are_whole_and_not_negative(totals):
    with pytest.raises(InvalidInput, match="whole number"):
        GAME.check_totals(OPTIONS, totals, stopped=False)


def test_the_credits_name_the_makers_and_both_limits():
    for words in ("Eelco Smit", "Bas Rozema", "commercial use", "modified versions", "unofficial"):
        assert words in GAME.credits
