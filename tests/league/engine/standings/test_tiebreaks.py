from fractions import Fraction
from typing import get_args

import pytest

from league.engine.standings import TIEBREAKS
from league.engine.standings.among_tied import AMONG_TIED
from league.engine.standings.tiebreaks import MEASURES
from league.engine.tiebreak_names import NamedTiebreak
from tests.league.engine.standings.evenings import (
    HIGHEST,
    LOWEST,
    A,
    B,
    C,
    D,
    E,
    column,
    evening,
    table,
    tiebreak,
)

OLD = {"unplayed_rounds": "0.1.0"}
# Points: A 2½, B 1½, C 1½, D ½.
ALL_PLAY_ALL = evening("A:9 B:2, C:5 D:5", "A:4 C:4, B:8 D:1", "A:7 D:6, B:3 C:3")


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("wins", [2, 1, 0, 0]),
        ("head_to_head", [0, 0.5, 0.5, 0]),
        ("score_difference", [8, 0, 0, -8]),
        ("score_for", [20, 13, 12, 12]),
        ("score_against", [12, 13, 12, 20]),
        ("buchholz", [3.5, 4.5, 4.5, 5.5]),
        ("buchholz_cut1", [3, 4, 4, 4]),
        ("buchholz_median", [1.5, 1.5, 1.5, 1.5]),
        ("sonneborn_berger", [2.75, 1.25, 2.25, 0.75]),
        ("progressive", [5, 2.5, 3, 1.5]),
        ("opponents_win_rate", [Fraction(7, 18), 0.5, 0.5, Fraction(11, 18)]),
    ],
)
def test_a_worked_example(key, expected):
    assert tiebreak(ALL_PLAY_ALL, key) == dict(zip((A, B, C, D), expected, strict=True))


def test_every_tiebreak_has_a_name_and_a_measure():
    assert list(get_args(NamedTiebreak)) == list(TIEBREAKS)
    assert sorted(TIEBREAKS) == sorted([*MEASURES, *AMONG_TIED])


def test_tiebreaks_apply_in_the_organisers_order():
    by_wins = table(ALL_PLAY_ALL, tiebreaks=["buchholz", "wins", "sonneborn_berger"])
    by_berger = table(ALL_PLAY_ALL, tiebreaks=["sonneborn_berger", "wins"])

    assert (list(by_wins), by_wins[B].decided_by) == ([A, B, C, D], "wins")
    assert (list(by_berger), by_berger[C].decided_by) == ([A, C, B, D], "sonneborn_berger")
    assert list(by_berger[A].tiebreaks) == ["sonneborn_berger", "wins"]


@pytest.mark.parametrize(
    ("key", "direction", "order"),
    [
        ("score_for", HIGHEST, [C, A, D, B]),
        ("score_for", LOWEST, [B, D, A, C]),
        ("score_against", HIGHEST, [A, C, B, D]),
        ("score_against", LOWEST, [D, B, C, A]),
        ("score_difference", HIGHEST, [A, C, D, B]),
        ("score_difference", LOWEST, [B, D, C, A]),
    ],
)
def test_score_tiebreaks_know_which_way_the_game_points(key, direction, order):
    record = evening("A:100 B:20, C:110 D:90", direction=direction)

    assert list(tiebreak(record, key)) == order


def test_a_good_score_difference_is_positive_in_a_game_of_penalties():
    assert tiebreak(evening("A:20 B:100", direction=LOWEST), "score_difference") == {A: 80, B: -80}


def test_head_to_head_is_the_same_wherever_it_stands():
    last = table(ALL_PLAY_ALL, tiebreaks=["wins", "head_to_head"])

    assert last[B].tiebreaks["head_to_head"] == last[C].tiebreaks["head_to_head"] == 0.5


def test_head_to_head_counts_a_forfeit():
    record = evening("A:forfeit B:-", "A:1 C:0, B:0 D:1", "D:1 C:0")

    assert list(tiebreak(record, "head_to_head").items()) == [(D, 0), (B, 1), (A, 0), (C, 0)]


def test_head_to_head_at_a_larger_table_goes_to_whoever_finished_ahead():
    record = evening("C:9 B:5 A:1", "A:9 D:5 E:1", "D:9 B:5 E:1")

    assert column(record, "points")[A] == column(record, "points")[B] == 1
    assert tiebreak(record, "head_to_head") == {D: 0, C: 2, B: 1, A: 0, E: 0}


def test_head_to_head_compares_equal_scores_where_scores_rank():
    record = evening("A:6 B:4", "A:1 C:0, B:3 D:9", "A:0 D:1, B:0 C:0")

    assert tiebreak(record, "head_to_head", rank_by="score") == {D: 0, A: 1, B: 0, C: 0}


@pytest.mark.parametrize(
    ("second_round", "own_points", "berger"),
    [("A:bye", 2, 2), ("A:- C:forfeit", 2, 2), ("A:forfeit C:-", 1, 0), ("C:bye", 1, 0)],
)
def test_the_old_rules_count_an_unplayed_round_against_oneself(second_round, own_points, berger):
    record = evening("A:1 B:0", second_round)

    assert tiebreak(record, "buchholz", **OLD)[A] == 0 + own_points
    assert tiebreak(record, "sonneborn_berger", **OLD)[A] == 0 + berger


def test_the_old_rules_count_a_half_point_bye_as_a_draw_with_oneself():
    assert tiebreak(evening("A:bye"), "sonneborn_berger", bye_points=0.5, **OLD) == {A: 0.25}


@pytest.mark.parametrize(
    ("third_round", "added"),
    [("A:bye", 0), ("A:- C:forfeit", 1), ("A:forfeit D:-", 0), ("B:bye", 0)],
)
def test_an_unplayed_round_adds_only_an_opponent_who_forfeited(third_round, added):
    record = evening("A:1 B:0", "C:1 D:0", third_round)

    assert tiebreak(record, "buchholz")[A] == column(record, "points")[B] + added


def test_a_larger_table_counts_as_one_opponent_of_average_strength():
    record = evening("A:3 B:2 C:1, D:1 E:0")

    assert tiebreak(record, "buchholz") == {A: 0.25, D: 0, B: 0.5, E: 1, C: 0.75}


def test_a_partner_is_not_an_opponent():
    assert tiebreak(evening("AB:1 CD:0"), "buchholz") == {A: 0, B: 0, C: 1, D: 1}


def test_cutting_more_opponents_than_there_are_leaves_nothing():
    assert tiebreak(evening("A:1 B:0"), "buchholz_median") == {A: 0, B: 0}


def test_progressive_points_run_on_through_a_missed_round():
    assert tiebreak(evening("A:1 B:0", "B:1 C:0", "B:1 C:0"), "progressive")[A] == 1 + 1 + 1


def test_the_lot_separates_everyone_and_depends_on_the_seed_alone():
    def drawn(entries, seed):
        return tiebreak(evening(entries=entries, seed=seed), "lot")

    field = range(1, 21)

    assert list(drawn(field, "x").values()) == list(range(20, 0, -1))
    assert list(drawn(field, "x")) != list(drawn(field, "y"))
    assert [entry - 100 for entry in drawn(range(101, 121), "x")] == list(drawn(field, "x"))
    assert [entry for entry in drawn(range(1, 22), "x") if entry != 21] == list(drawn(field, "x"))
