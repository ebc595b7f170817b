import pytest

from gameplugins.contract import Adjustment, InvalidInput
from gameplugins.fives_and_threes.options import FivesHand, FivesOptions
from tests.gameplugins.fives_and_threes.positions import GAME

USUAL = FivesOptions()


def score(sheet, **more):
    hands = [FivesHand.parse({"points": hand.split("-")}) for hand in sheet.split()]
    return GAME.score(USUAL, 2, hands, **more)


def test_hands_add_up_to_exactly_the_target():
    assert not score("30-20 30-20").over
    tally = score("30-20 30-20 1-9")

    assert (tally.totals, tally.over, tally.places) == ((61, 49), True, (1, 2))


def test_a_referees_points_change_what_is_needed():
    assert score("30-20 36-0", adjustments=[Adjustment(0, -5, after_hand=1)]).over


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        ("30-58 0-4", r"1\.points\.1: Nobody can go past 61"),
        ("30-30 31-31", r"1\.points: Only one side"),
        ("30-30 31-0 0-1", "2: The match was already over"),
    ],
)
def test_an_impossible_hand_is_refused_with_its_place(sheet, reason):
    with pytest.raises(InvalidInput, match=reason):
        score(sheet)


def test_more_than_seven_tiles_can_score_is_queried():
    assert [each.side for each in GAME.doubts(USUAL, FivesHand(points=(57, 58)))] == [1]


@pytest.mark.parametrize(
    ("totals", "reason"),
    [
        ([60, 58], "Nobody reached"),
        ([3, 62], "1: Nobody can"),
        ([61, 61], "Only"),
        ([61, -1], "1: "),
    ],
)
def test_of_the_final_totals_exactly_one_is_the_target(totals, reason):
    with pytest.raises(InvalidInput, match=reason):
        GAME.check_totals(USUAL, totals, stopped=False)


def test_totals_may_be_short_when_time_ran_out():
    assert GAME.check_totals(USUAL, [60, 58], stopped=True) is None


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"partners": True, "hand_size": 9}, "hand_size"),
        ({"hand_size": 1, "target": 201}, "target"),
    ],
)
def test_a_bad_option_is_named(options, field):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        FivesOptions.parse(options)


def test_nine_tiles_each_seat_three_at_most():
    assert GAME.sides(FivesOptions(hand_size=9)) == range(2, 4)
