from itertools import groupby

import pytest

from gameplugins.fives_and_threes.board import context
from gameplugins.fives_and_threes.board.pegs import FINISH, START, hole
from gameplugins.fives_and_threes.scoring import points_for
from gameplugins.testing import check_game
from tests.gameplugins.domino.positions import move
from tests.gameplugins.fives_and_threes.positions import GAME, PLAY, lay, position, setup, states_of

NAMES = ["Ann", "Bob", "Cas", "Dot"]


def told(step):
    names = NAMES[: step.state.seating.seats]
    return [PLAY.describe_event(event, names) for event in step.events]


@pytest.mark.slow
def test_it_keeps_to_the_contract():
    leagues = [{"hand_size": 9}, {"partners": True, "hand_size": 6, "last_tile_point": False}]

    check_game(GAME, options=leagues)


def test_what_each_total_scores():
    scoring = {total: points_for(total) for total in range(21) if points_for(total)}

    assert scoring == {3: 1, 5: 1, 6: 2, 9: 3, 10: 2, 12: 4, 15: 8, 18: 6, 20: 4}


@pytest.mark.parametrize(
    ("chain", "tile", "end", "before", "after"),
    [
        ("", "6-6", None, 0, 4),
        ("", "4-5", None, 0, 3),
        ("6-6", "3-6", "right", 0, 8),
        ("6-6", "3-6", "left", 0, 8),
        ("3-4 4-1", "1-6", "right", 0, 3),
        ("4-4 4-6", "6-6", "right", 0, 4),
        ("6-6 6-3", "2-6", "left", 0, 1),
        ("", "6-6", None, 58, 58),
    ],
)
def test_what_a_tile_pegs(chain, tile, end, before, after):
    state = position(f"{tile} 0-0", "1-2 3-5", chain=chain, totals=(before, 0))

    assert lay(state, tile, end).state.totals == (after, 0)


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [(10, {}, 13), (58, {}, 61), (59, {}, 59), (59, {"last_tile_point": False}, 61)],
)
def test_the_point_for_going_out_is_added_before_the_finish_is_tested(before, options, after):
    state = position("3-4", "0-0", chain="3-5 5-4", totals=(before, 0), **options)

    assert lay(state, "3-4", "right").state.totals == (after, 0)


def test_the_boards_score_by_hand_adds_up_in_mid_hand():
    views = [PLAY.view(state, 0) for state in states_of(2, bot="greedy", target=31)]
    shown = [context(view, (), NAMES[:2]) for view in views if view["scores"]]

    assert len(shown) > 5
    for each in shown:
        sums = {side: sum(line["points"][side] for line in each["scores"]) for side in "AB"}
        assert sums == each["totals"]


def test_reaching_the_target_wins_in_mid_hand_before_anyone_knocks():
    step = lay(position("6-6 1-6", "0-0", totals=(57, 60)), "6-6")

    assert PLAY.turn(step.state) is None
    assert told(step) == [
        "Ann opens with 6-6.",
        "The ends make 12, for 4 points. Ann pegs to 61.",
        "Ann reached the target. Pegged in hand 1: 4 for Ann, 0 for Bob.",
        "The match goes to Ann. Totals: 61 for Ann, 60 for Bob.",
    ]


def test_too_many_and_a_knock_in_words():
    assert told(lay(position("6-6 1-6", "0-0", totals=(58, 0)), "6-6"))[1:] == [
        "The ends make 12, for 4 points. That is too many, so Ann stays on 58.",
        "Bob has no 6, and knocks.",
    ]


def test_a_blocked_hand_adds_nothing():
    step = lay(position("1-6 0-0", "2-2"), "1-6")

    assert (step.state.sheet, step.state.deal.number) == (((0, 0),), 2)
    assert told(step)[1].startswith("Nobody can lay.")


def test_a_pair_goes_out_with_the_second_partners_last_tile():
    first = lay(position("1-6", "0-0", "1-2", "4-4", partners=True), "1-6").state
    assert (first.totals, first.deal.to_move) == ((0, 0), 2)

    assert lay(first, "1-2", "left").state.sheet == ((1, 0),)


def test_the_start_is_drawn_by_lot_and_then_passes_clockwise():
    starters = [
        next(same).deal.starter for _n, same in groupby(states_of(3), lambda s: s.deal.number)
    ]

    assert starters[:4] == [(starters[0] + n) % 3 for n in range(4)]
    assert {setup(3, seed).deal.starter for seed in range(20)} == {0, 1, 2}


def test_a_view_has_no_tiles_but_the_viewers_own():
    one, other = (position("0-1 6-6", hidden) for hidden in ("2-3", "4-5"))

    assert all(PLAY.view(one, seat) == PLAY.view(other, seat) for seat in (0, None))
    assert PLAY.open_view(one)["all_tiles"][1] == [[2, 3]]


def test_when_time_runs_out_the_most_points_are_taken():
    assert PLAY.timeout_move(position("5-6 3-6 6-6", "1-1", totals=(58, 0)), 0) == move("3-6")


def test_a_peg_goes_out_and_back_and_round_again():
    start, first, turn, back, again, home = (hole(n, 121) for n in (0, 1, 30, 31, 61, 121))

    assert (start, again, home) == (START, first, FINISH)
    assert turn.x == back.x > first.x
    assert len({hole(score, 61) for score in range(62)}) == 62
