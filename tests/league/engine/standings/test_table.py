import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

from league.engine.records import ByeResult
from tests.league.engine.standings.evenings import LOWEST, A, B, C, D, E, F, column, evening, table

HALF, THIRD = Fraction(1, 2), Fraction(1, 3)


def test_a_row_adds_up_an_entrys_matches():
    row = table(evening("A:10 B:4", "A:5 B:5", "A:1 B:2", "A:9 B:0"))[A]

    assert (row.played, row.wins, row.draws, row.losses) == (4, 2, 1, 1)
    assert (row.points, row.score, row.against) == (Fraction(5, 2), 25, 11)
    assert pickle.loads(pickle.dumps(row)) == row


def test_before_any_result_everyone_is_first_in_seed_order():
    assert list(column(evening(entries=[C, A, B]), "rank").items()) == [(C, 1), (A, 1), (B, 1)]


def test_no_entries_give_no_rows():
    assert table(evening()) == {}


def test_level_entries_share_a_rank():
    record = evening("A:1 B:0, C:1 D:0", "A:1 C:0, B:1 D:0")

    assert column(record, "rank") == {A: 1, B: 2, C: 2, D: 4}
    assert column(record, "decided_by") == {A: "points", B: None, C: "points", D: None}


@pytest.mark.parametrize("size", range(2, 9))
def test_points_run_evenly_from_one_to_nothing_at_any_table(size):
    record = evening(" ".join(f"{name}:{-n}" for n, name in enumerate("ABCDEFGH"[:size])))

    points = list(column(record, "points").values())

    assert points == [1 - Fraction(n, size - 1) for n in range(size)]


def test_two_players_who_tie_at_a_table_share_the_mean_of_their_places():
    points = column(evening("A:9 B:7 C:7 D:1"), "points", placing_points=[10, 6, 3, 1])

    assert points == {A: 10, B: 4.5, C: 4.5, D: 1}


def test_places_past_the_list_get_nothing():
    points = column(evening("A:4 B:3 C:2 D:1"), "points", placing_points=[2, 0.5])

    assert points == {A: 2, B: HALF, C: 0, D: 0}


def test_the_games_own_places_count_even_where_totals_are_equal():
    record = evening("A:50 B:50")
    (match,) = record.results
    decided = replace(match, sides=(replace(match.sides[0], place=2), match.sides[1]))

    assert column(replace(record, results=(decided,)), "points") == {B: 1, A: 0}


def test_the_score_against_at_a_larger_table_is_the_mean_of_the_others():
    assert table(evening("A:10 B:6 C:3 D:2"))[A].against == Fraction(11, 3)


def test_drawn_partners_each_get_their_sides_points_and_score():
    record = evening("AB:100 CD:60", "AC:100 BD:80")

    assert column(record, "points") == {A: 2, B: 1, C: 1, D: 0}
    assert column(record, "score") == {A: 200, B: 180, C: 160, D: 140}


def test_an_entry_may_sit_at_several_tables_of_one_round():
    assert table(evening("A:1 B:0, A:1 C:0"))[A].points == 2


def test_arithmetic_is_exact():
    record = evening("A:0.1 B:0.3", "A:0.2 B:0")

    assert column(record, "rank", rank_by="score") == {A: 1, B: 1}


def test_ranking_by_score_follows_the_games_direction():
    rounds = ("A:99 B:100", "A:99 B:100", "A:100 B:0")

    assert column(evening(*rounds), "merit", rank_by="score") == {A: 298, B: 200}
    penalties = table(evening(*rounds, direction=LOWEST), rank_by="score")
    assert list(penalties) == [B, A]
    assert (penalties[B].merit, penalties[B].points, penalties[B].decided_by) == (-200, 1, "score")


def test_a_cap_limits_what_one_match_adds_but_not_who_won_it():
    rows = table(evening("A:150 B:130"), score_cap=121)

    assert (rows[A].score, rows[A].against, rows[A].points, rows[B].points) == (121, 121, 1, 0)


def test_a_bye_is_worth_a_win_and_is_not_played():
    row = table(evening("A:1 B:0, C:bye"), placing_points=[3, 1])[C]

    assert (row.points, row.played, row.wins, row.byes) == (3, 0, 0, 1)


def test_bye_points_give_way_to_the_organisers_award():
    record = evening("A:bye, B:bye")
    record = replace(record, byes=(ByeResult(A, 1), ByeResult(B, 1, Fraction(0))))

    assert column(record, "points", bye_points=0.5) == {A: HALF, B: 0}


def test_a_bye_scores_the_entrys_own_average():
    record = evening("A:10 B:100", "A:bye", "A:25 B:101", direction=LOWEST)

    assert (table(record)[A].score, table(record)[A].against) == (52.5, 301.5)
    assert table(record, bye_score=60)[A].score == 95


def test_a_bye_in_the_first_round_does_not_lead_an_evening_of_penalty_points():
    record = evening("A:20 B:100, C:bye", direction=LOWEST)

    assert list(column(record, "score", rank_by="score").items()) == [(A, 20), (C, 60), (B, 100)]


def test_a_forfeit_is_a_win_and_a_loss():
    rows = table(evening("A:forfeit B:-"), placing_points=[2, 1])

    assert (rows[B].points, rows[B].wins, rows[B].played) == (2, 1, 1)
    assert (rows[A].points, rows[A].losses, rows[A].played) == (0, 1, 1)


def test_when_both_forfeit_both_lose():
    rows = table(evening("A:forfeit B:forfeit")).values()

    assert [(row.points, row.draws, row.losses) for row in rows] == [(0, 0, 1)] * 2


def test_a_larger_table_plays_on_after_a_forfeit():
    points = column(evening("A:forfeit B:9 C:5 D:1"), "points")

    assert points == {B: 1, C: 2 * THIRD, D: THIRD, A: 0}


def test_a_larger_table_that_does_not_play_on_shares_the_places_left():
    assert column(evening("A:forfeit B:- C:-"), "points") == {B: 0.75, C: 0.75, A: 0}


def test_a_forfeit_is_no_escape_from_minus_points():
    assert column(evening("A:forfeit B:-"), "points", placing_points=[1, -1]) == {B: 1, A: -1}


def test_by_default_a_forfeit_costs_the_worst_score_and_leaves_the_opponent_their_average():
    rounds = ("A:30 B:104, C:50 D:117", "A:forfeit C:-")

    penalties = column(evening(*rounds, direction=LOWEST), "score")
    collected = column(evening(*rounds), "score")

    assert (penalties[A], penalties[C]) == (30 + 117, 50 + 50)
    assert (collected[A], collected[C]) == (30 + 0, 50 + 50)


def test_the_organiser_can_set_the_scores_of_a_forfeit():
    rows = table(evening("A:forfeit B:-, C:forfeit D:forfeit"), forfeit_score=[121, 40])

    assert (rows[B].score, rows[B].against) == (121, 40)
    assert [(rows[each].score, rows[each].against) for each in (A, C, D)] == [(40, 121)] * 3


def test_missing_a_round_does_not_win_an_evening_of_penalty_points():
    record = evening("A:40 B:100, C:10 D:112", "A:45 B:103", direction=LOWEST)

    scores = column(record, "score", rank_by="score")

    assert list(scores.items()) == [(A, 85), (C, 10 + 112), (B, 203), (D, 112 + 112)]


@pytest.mark.parametrize(("forfeit", "charged"), [(150, 150), (0, 100)])
def test_a_missed_round_costs_the_forfeit_score_if_that_is_worse(forfeit, charged):
    record = evening("A:40 B:100", direction=LOWEST, entries=[A, B, C])

    assert table(record, rank_by="score", forfeit_score=[0, forfeit])[C].score == charged


def test_a_missed_round_adds_no_score_where_points_decide():
    assert table(evening("A:40 B:100", direction=LOWEST, entries=[A, B, C]))[C].score == 0


def test_a_round_is_not_missed_while_it_runs_or_if_only_other_groups_played_it():
    record = evening("A:1 B:9, E:2 F:9", "", "A:3 B:9", direction=LOWEST, finished=[1, 2])

    assert column(record, "score", rank_by="score") == {E: 2, A: 4, F: 9, B: 18}


def test_points_per_match_leave_out_byes():
    assert table(evening("A:1 B:0", "A:0 B:1", "A:bye"))[A].points_per_match == HALF
