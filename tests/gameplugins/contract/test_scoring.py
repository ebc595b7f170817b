import pytest

from gameplugins.contract import Adjustment, InvalidInput, places_by
from gameplugins.points.game import Points, PointsHand, PointsOptions


def score(*hands, **more):
    typed = [PointsHand(points=hand) for hand in hands]
    return Points().score(PointsOptions(target=10), 2, typed, **more)


def test_level_sides_share_a_place_and_the_next_is_skipped():
    assert places_by([7, 3, 7, 1]) == (1, 3, 1, 4)


def test_a_referees_points_count_from_the_hand_after_which_they_were_given():
    tally = score((1, 1), (1, 1), adjustments=[Adjustment(0, 3, after_hand=1), Adjustment(1, -2)])

    assert tally.running == ((4, 1), (5, 0))


def test_a_referees_points_can_end_a_match():
    assert score((8, 1), adjustments=[Adjustment(0, 2)]).over


@pytest.mark.parametrize("after_hand", [-1, 0, 99])
def test_a_referees_points_are_never_lost(after_hand):
    assert score((1, 1), adjustments=[Adjustment(0, 3, after_hand)]).totals == (4, 1)


@pytest.mark.parametrize("side", [-1, 2])
def test_a_referees_points_need_a_side_at_the_table(side):
    with pytest.raises(InvalidInput, match="isn't at this table"):
        score((1, 1), adjustments=[Adjustment(side, 3)])


def test_a_hand_needs_one_figure_for_each_side():
    with pytest.raises(InvalidInput, match=r"1\.points: Give one figure for each of 2 sides"):
        score((1, 1), (1, 1, 1))


def test_a_large_target_is_named_in_full():
    with pytest.raises(InvalidInput, match="Nobody reached 1234567"):
        Points().check_totals(PointsOptions(target=1234567), [1, 2], stopped=False)
