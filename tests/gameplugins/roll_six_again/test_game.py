from fractions import Fraction

import pytest

from gameplugins.contract import InvalidInput
from tests.gameplugins.roll_six_again.positions import ONE, TWO


def tally(game, points, **options):
    hand = game.hand_type.parse({"points": points})
    return game.score(game.options_type.parse(options), len(points), [hand])


def test_the_highest_sum_wins_and_equal_sums_share_a_place():
    assert tally(ONE, [41, 37, 41]).places == (1, 3, 1)


@pytest.mark.parametrize("game", [ONE, TWO])
def test_totals_cannot_add_up_to_more_than_the_deck(game):
    assert tally(game, [100, 65]).over
    assert tally(game, [100, 66], deck=12).over
    with pytest.raises(InvalidInput, match=r"0\.points: .* 166, but the whole deck is worth 165"):
        tally(game, [100, 66])


@pytest.mark.parametrize("points", [[True, 3], [-1, 3], [1.5, 3], "41", None])
def test_points_are_whole_numbers(points):
    with pytest.raises(InvalidInput, match="points"):
        ONE.hand_type.parse({"points": points})


@pytest.mark.parametrize("totals", [[100, 66], [-1, 5], [Fraction(1, 2), 5]])
def test_bare_totals_are_checked_too(totals):
    with pytest.raises(InvalidInput):
        ONE.check_totals(ONE.options_type(), totals, stopped=True)


def test_version_2_doubts_a_score_that_five_cards_cannot_make():
    doubts = TWO.doubts(TWO.options_type(), TWO.hand_type(points=(0, 4, 5)))

    assert [doubt.side for doubt in doubts] == [1]


@pytest.mark.parametrize("deck", [9, "9", [9] * 5, "9 9 9 9 9", "9;9;9;9;9"])
def test_a_deck_is_five_counts_or_one_for_all(deck):
    assert ONE.options_type.parse({"deck": deck}).deck == "9, 9, 9, 9, 9"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("deck", deck) for deck in (True, None, "", "1 2 3", [11] * 6, 2, 41, -9, "9" * 5000)],
        *[("timer", timer) for timer in (True, 0, 601)],
        *[("throw_gap", gap) for gap in (True, 0, 1e-9, "nan", "inf")],
    ],
)
def test_a_bad_option_is_named(field, value):
    with pytest.raises(InvalidInput) as refusal:
        ONE.options_type.parse({field: value})

    assert refusal.value.problems[0].path == (field,)


def test_a_small_deck_seats_fewer_in_version_2():
    assert TWO.sides(TWO.options_type()) == range(2, 7)
    assert TWO.sides(TWO.options_type(deck="4")) == range(2, 4)
