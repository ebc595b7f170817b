from fractions import Fraction

from tests.league.engine.standings.evenings import LOWEST, A, B, C, D, E, column, evening, tiebreak

RUGBY = {"win": 4, "draw": 2, "loss": 0, "near_loss": 1, "near_margin": 7}


def points(record, **values):
    return column(record, "points", **values)


def test_a_draw_is_worth_what_was_set_and_not_the_mean_of_a_win_and_a_loss():
    record = evening("A:2 B:1, C:0 D:0, E:bye")

    earned = points(record, result_points={"win": 3, "draw": 1, "loss": 0})

    assert earned == {A: 3, B: 0, C: 1, D: 1, E: 3}


def test_a_loss_by_the_margin_or_less_is_near():
    assert points(evening("A:20 B:13, C:20 D:12.5"), result_points=RUGBY) == {
        A: 4,
        B: 1,
        C: 4,
        D: 0,
    }


def test_a_near_loss_goes_by_the_real_totals_whichever_way_the_game_is_won():
    record = evening("A:95 B:102, C:95 D:140", direction=LOWEST)

    assert points(record, result_points=RUGBY, score_cap=100) == {A: 4, B: 1, C: 4, D: 0}


def test_each_unit_of_a_sides_own_score_earns_points_exactly():
    record = evening("A:6 B:3, C:4.5 D:4.5")

    earned = points(record, result_points={"win": 2, "draw": 1, "loss": 0, "per_score": 0.1})

    assert earned == {
        A: Fraction("2.6"),
        B: Fraction("0.3"),
        C: Fraction("1.45"),
        D: Fraction("1.45"),
    }


def test_staying_away_earns_neither_the_points_for_a_loss_nor_those_for_a_near_one():
    record = evening("A:- B:forfeit, C:forfeit D:forfeit")

    assert points(record, result_points=RUGBY | {"loss": 1}) == {A: 4, B: 0, C: 0, D: 0}


def test_only_a_score_that_the_organiser_set_earns_points_in_an_unplayed_round():
    record = evening("A:8 B:1", "A:- B:forfeit", "A:bye")
    by_frames = {"win": 2, "draw": 1, "loss": 0, "per_score": 1}

    assert points(record, result_points=by_frames)[A] == 10 + 2 + 2
    assert points(record, result_points=by_frames, forfeit_score=[5, 0], bye_score=3)[A] == 22


def test_head_to_head_counts_them_too():
    record = evening("A:1 B:0, C:0 D:1", "A:0 D:1, B:1 C:0")

    among_level = tiebreak(record, "head_to_head", result_points={"win": 3, "draw": 1, "loss": 0})

    assert (among_level[A], among_level[B]) == (3, 0)
