"""The rules of Spain, Latin America and the Caribbean, at a real table."""

import pytest

from gameplugins.contract import Adjustment, InvalidInput
from gameplugins.domino.hands import DominoHand
from gameplugins.domino.options import DominoOptions
from tests.gameplugins.domino.positions import DOMINICAN, GAME, JAMAICAN, SPANISH

LIGHTEST = {"scoring": "collect", "partners": True, "blocked_winner": "player"}


def score(options, *hands, sides=2, **more):
    return GAME.score(DominoOptions(**options), sides, list(map(DominoHand.parse, hands)), **more)


def won_by(*sides):
    return [{"won_by": side} for side in sides]


@pytest.mark.parametrize(
    ("options", "hand", "totals"),
    [
        (SPANISH, {"went_out": 0}, (29, 0)),
        (SPANISH | {"collect_from": "opponents"}, {"went_out": 0}, (9, 0)),
        (SPANISH, {}, (0, 29)),
        (DOMINICAN, {"went_out": 0, "bonus": [50, 25]}, (79, 25)),
        (DOMINICAN, {"pips": [9, 9], "bonus": [0, 25]}, (0, 25)),
        (LIGHTEST, {"won_by": 0}, (29, 0)),
        (LIGHTEST, {}, (0, 0)),
        (LIGHTEST, {"went_out": 0}, (0, 29)),
        (JAMAICAN, {"went_out": 0}, (1, 0)),
        (JAMAICAN, {"pips": None, "went_out": 1}, (0, 1)),
        (JAMAICAN, {"pips": None}, (0, 0)),
        ({"scoring": "hands"}, {}, (0, 1)),
        ({"partners": True, "hand_winner": "out"}, {"went_out": 0}, (20, 9)),
    ],
)
def test_what_a_hand_of_20_pips_to_9_scores(options, hand, totals):
    assert score(options, {"pips": [20, 9], **hand}).totals == totals


def test_in_six_love_a_win_from_0_sends_both_back_to_0():
    assert score(JAMAICAN, *won_by(0, 0, 1, 1)).running == ((1, 0), (2, 0), (0, 0), (0, 1))
    assert score(JAMAICAN, *won_by(0, None, 0)).totals == (2, 0)
    assert not score(JAMAICAN, *won_by(0, 0, 0, 0, 0, 1, 0)).over
    assert score(JAMAICAN, *won_by(0, 1, 1, 1, 1, 1, 1, 1)).over


def test_hands_are_counted_to_five_for_any_number_of_sides():
    tally = score({"scoring": "hands"}, *won_by(2, 0, 2, 2, 2, 2), sides=3)

    assert (tally.totals, tally.over) == ((1, 0, 5), True)


@pytest.mark.parametrize(
    ("points", "then", "totals"), [(1, 0, (3, 1)), (1, 1, (0, 0)), (-1, 0, (3, -1)), (2, 1, (2, 3))]
)
def test_after_a_referees_points_a_run_is_broken_by_the_side_that_is_behind(points, then, totals):
    given = [Adjustment(side=1, points=points, after_hand=2)]

    assert score(JAMAICAN, *won_by(0, 0, then), adjustments=given).totals == totals


def test_a_match_in_a_row_that_nobody_wins_still_ends():
    assert score(JAMAICAN, *won_by(0, 1) * 250).over


@pytest.mark.parametrize(
    ("options", "hand", "reason"),
    [
        ({}, {"won_by": 0}, "pips: Give the pips"),
        ({}, {"pips": [0, 9], "bonus": [25, 0]}, "bonus: This match is played without"),
        (SPANISH, {"pips": [20, 9], "won_by": 0}, "won_by: .* given the pips"),
        (SPANISH, {"pips": [9, 9], "won_by": 0}, "won_by: .* given the pips"),
        (JAMAICAN, {"went_out": 0, "won_by": 1}, "won_by: .* given who went out"),
        (JAMAICAN, {"won_by": 2}, "won_by: There is no such side"),
        ({"scoring": "hands", "partners": True}, {"went_out": 0}, "won_by: Say which side"),
        (DOMINICAN, {"pips": [0, 9], "bonus": [25]}, "bonus: Give one figure for each"),
    ],
)
def test_a_hand_that_the_options_rule_out_is_refused(options, hand, reason):
    with pytest.raises(InvalidInput, match=reason):
        score(options, hand)


@pytest.mark.parametrize(
    ("options", "hand", "sides"),
    [
        (LIGHTEST, {}, [1]),
        (LIGHTEST, {"won_by": 0}, []),
        (SPANISH, {}, []),
        (JAMAICAN, {"pips": None, "won_by": 0}, []),
        (DOMINICAN, {"bonus": [50, 52]}, [1]),
        (DOMINICAN | {"capicua_bonus": 30}, {"went_out": 0, "bonus": [55, 30]}, [1]),
    ],
)
def test_likely_slips_are_queried(options, hand, sides):
    doubts = GAME.doubts(DominoOptions(**options), DominoHand.parse({"pips": [20, 9], **hand}))

    assert [doubt.side for doubt in doubts] == sides


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"in_a_row": True}, "in_a_row"),
        (JAMAICAN | {"partners": False}, "in_a_row"),
        (JAMAICAN | {"target": 11}, "target"),
        ({"scoring": "hands", "target": 121}, "target"),
        ({"capicua_bonus": 25}, "capicua_bonus"),
        ({"scoring": "hands", "pass_bonus": 25}, "pass_bonus"),
        ({"opening": "double_six", "partners": True}, "opening"),
    ],
)
def test_options_that_make_no_sense_together_are_refused(options, field):
    with pytest.raises(InvalidInput, match=f"^{field}: "):
        DominoOptions.parse(options)


@pytest.mark.parametrize(
    ("options", "sides"),
    [
        ({"opening": "double_six", "hand_size": 7}, [4]),
        ({"opening": "double_six", "hand_size": 14}, [2]),
        ({"scoring": "hands", "in_a_row": True}, [2]),
    ],
)
def test_some_options_fix_the_number_of_sides(options, sides):
    assert list(GAME.sides(DominoOptions(**options))) == sides


@pytest.mark.parametrize(
    ("options", "totals", "reason"),
    [
        (JAMAICAN, [6, 2], "one of the sides ends on 0"),
        (JAMAICAN, [7, 0], "can't end above 6"),
        (JAMAICAN, [4, 0], "Nobody reached 6"),
        ({"scoring": "hands"}, [5, 5], "Only one side"),
    ],
)
def test_totals_that_counting_hands_cannot_give_are_refused(options, totals, reason):
    with pytest.raises(InvalidInput, match=reason):
        GAME.check_totals(DominoOptions(**options), totals, stopped=False)


def test_a_bonus_can_take_both_sides_past_the_target():
    assert GAME.check_totals(DominoOptions(**DOMINICAN), [210, 205], stopped=False) is None


def test_what_is_not_used_is_not_stored():
    assert len(DominoOptions(hand_winner="pips", pass_bonus=0).as_json()) == 8
    assert DominoHand(pips=(0, 9), bonus=(0, 0)).as_json() == {"pips": [0, 9], "went_out": None}
