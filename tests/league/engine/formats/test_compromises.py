from itertools import chain

import pytest

from league.engine.formats.base import Draw, PastRound, TableRules
from league.engine.formats.compromises import Compromise, describe
from tests.league.engine.formats.stage import Stage, past, seats


def by_hand(*tables, byes=()):
    return Draw(past(*tables).tables, tuple(byes))


def test_a_draw_changed_by_hand_lists_what_it_gives_up_by_table():
    stage = Stage("swiss", 7).score(3, 1, 1, 1, 1, 1, 1)
    stage.set(history=(past((3, 4), byes=[7]),), apart=frozenset({(5, 6)}))

    assert stage.compromises(by_hand((2, 1), (4, 3), (6, 5), byes=[7])) == (
        Compromise("score_gap", (1, 2), 0, 2),
        Compromise("rematch", (3, 4), 1, 1),
        Compromise("kept_apart", (5, 6), 2),
        Compromise("second_bye", (7,), None, 1),
    )


def test_a_gap_of_one_win_is_usual_whatever_a_win_is_worth():
    stage = Stage("swiss", 4, placing_points=[3, 0]).score(3, 0, 4, 0)

    assert stage.compromises(by_hand((1, 2), (3, 4))) == (Compromise("score_gap", (3, 4), 1, 4),)


def test_ranked_by_game_score_a_wide_gap_is_over_half_of_the_range():
    stage = Stage("swiss", 4, rank_by="score").score(-10, -40, -70, -100)

    assert [each.entries for each in stage.compromises(by_hand((1, 4), (2, 3)))] == [(1, 4)]


def test_the_second_cycle_of_a_round_robin_is_no_compromise_but_a_third_meeting_is():
    stage = Stage("round_robin", 3, cycles=2).set(apart=frozenset({(1, 2)}))
    for _round in range(6):
        assert stage.compromises() == ()
        stage.play()

    assert stage.compromises(by_hand((1, 2))) == (Compromise("rematch", (1, 2), 0, 2),)


def test_a_rematch_is_the_organisers_own_choice_in_a_manual_stage():
    stage = Stage("manual", 4)
    stage.play()

    assert stage.compromises() == ()


def test_a_small_table_is_listed():
    (small,) = Stage("manual", 7, table_size=4).compromises()

    assert small == Compromise("small_table", (5, 6, 7), 1, 4)


def test_rotating_partners_may_meet_twice_but_not_be_partners_twice():
    tables = (((1, 2), (3, 4)),)
    stage = Stage("rotating_partners", 4, rules=TableRules(range(2, 3), 2))

    found = stage.set(history=(PastRound(tables),)).compromises(Draw(tables))

    assert {each.code for each in found} == {"repeated_partner"}
    assert [*chain(*(each.entries for each in found))] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("code", "names", "detail", "sentence"),
    [
        ("rematch", ["Ann", "Bo"], 1, "Ann and Bo have already met once."),
        ("rematch", ["100%", "Bo"], 2, "100% and Bo have already met 2 times."),
        ("repeated_partner", ["Ann", "Bo"], 1, "Ann and Bo have already been partners once."),
        ("kept_apart", ["Ann", "Bo"], 0, "Ann and Bo were to be kept apart, but share a table."),
        ("score_gap", ["Ann", "Bo"], 1.5, "Ann and Bo are 1.5 apart in the standings."),
        ("small_table", ["Ann", "Bo", "Cy"], 4, "Ann, Bo, Cy play at a table of 3 instead of 4."),
        ("second_bye", ["Ann"], 1, "Ann sits out, and has already sat out once."),
    ],
)
def test_a_compromise_reads_as_a_sentence(code, names, detail, sentence):
    assert describe(code, names, detail) == sentence


def in_teams(stage, teams):
    for entry, team in enumerate(teams, 1):
        stage.change(entry, team=team.strip())
    return stage


@pytest.mark.parametrize(("teams", "size"), [("ABCDABCD", 2), ("AABBCCDD", 2), ("ABCDDCBA", 4)])
def test_a_swiss_keeps_team_mates_apart_where_it_can(teams, size):
    stage = in_teams(Stage("swiss", 8, rounds=3 if size == 2 else 1, table_size=size), teams)

    for draw in stage.finish():
        assert {len({teams[entry - 1] for entry in table}) for table in seats(draw)} == {size}


def test_team_mates_who_have_to_meet_are_named():
    (found,) = in_teams(Stage("swiss", 4), "AAAB").compromises()

    assert (found.code, 4 in found.entries) == ("team_mates", False)
    assert describe(found.code, ["Ada", "Bo"]) == "Ada and Bo are team-mates, but share a table."


def test_team_mates_meet_rather_than_play_someone_twice():
    stage = in_teams(Stage("swiss", 4, rounds=3), "AABB")

    stage.finish()

    assert list(stage.met.values()) == [1] * 6


@pytest.mark.parametrize("teams", ["AAAA", "    "])
def test_one_team_for_all_or_none_changes_no_draw(teams):
    stage = in_teams(Stage("swiss", 4), teams)

    assert (stage.draw(), stage.compromises()) == (Stage("swiss", 4).draw(), ())
