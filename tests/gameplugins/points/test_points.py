from fractions import Fraction

import pytest

from gameplugins.contract import InvalidInput, Length
from gameplugins.points.game import Points, PointsHand, PointsOptions
from gameplugins.testing import check_game

GAME = Points()


def score(*hands, **options):
    typed = [PointsHand.parse({"points": hand}) for hand in hands]
    return GAME.score(PointsOptions.parse(options), len(hands[0]), typed)


def test_it_keeps_to_the_contract():
    check_game(GAME)


def test_the_highest_total_wins_unless_the_lowest_was_chosen():
    assert score([41, 37, 50]).places == (2, 3, 1)
    assert score([41, 37, 50], winner="lowest").places == (2, 1, 3)


def test_decimals_add_up_exactly():
    tally = score([0.1, 0.3], [0.2, 0])

    assert tally.totals == (Fraction(3, 10), Fraction(3, 10))
    assert tally.places == (1, 1)


def test_without_a_target_the_table_decides_how_many_hands():
    assert GAME.length(PointsOptions()) is Length.OPEN
    assert score([1, 0]).over
    assert score([1, 0], [1, 0], [-5, 0]).totals == (-3, 0)


def test_a_target_ends_the_match_even_when_the_lowest_wins():
    assert not score([60, 10], target=100, winner="lowest").over
    assert score([60, 10], [40, 5], target=100, winner="lowest").over
    with pytest.raises(InvalidInput, match="already over"):
        score([100, 10], [1, 1], target=100)


@pytest.mark.parametrize("target", [0, -5, True, "soon"])
def test_a_target_is_a_number_above_zero(target):
    with pytest.raises(InvalidInput, match=r"^target: "):
        PointsOptions.parse({"target": target})


def test_a_table_holds_eight_players_alone_or_in_pairs():
    whist = PointsOptions(partners=True)

    assert GAME.sides(PointsOptions()) == range(2, 9)
    assert (GAME.sides(whist), GAME.seats_per_side(whist)) == (range(2, 5), 2)


def test_the_summary_gives_the_options_in_words():
    options = PointsOptions(winner="lowest", target=6.5, partners=True)

    assert GAME.summary(options) == "lowest total wins, to 6.5, in pairs"
