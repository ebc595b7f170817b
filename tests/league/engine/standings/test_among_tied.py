"""The tie-breaks among those still level, and the one for drawn partners."""

from dataclasses import replace

from league.engine.standings import explain
from tests.league.engine.standings.evenings import (
    LOWEST,
    A,
    B,
    C,
    D,
    E,
    evening,
    settings,
    table,
    tiebreak,
)

MALAGA = {"tiebreaks": ["beat_all_tied", "among_tied_score"], "forfeit_score": [40, 20]}
CIRCLE = ("A:40 B:35", "B:40 C:10", "C:40 A:30", "C:40 D:0", "A:40 D:39", "B:40 D:39")
# A, B and C end on two wins each. A beat both of them, and C beat B.
A_BEAT_BOTH = ("A:40 B:39", "A:40 C:1", "C:40 B:39", "B:40 D:0", "B:40 E:0", "C:40 D:0")


def order(record, **values):
    return [(entry, row.decided_by) for entry, row in table(record, **values).items()]


def test_two_level_pairs_are_split_by_their_match():
    rows = table(evening("B:40 A:39", "A:40 C:0"), **MALAGA)

    assert [(e, row.tiebreaks["beat_all_tied"]) for e, row in rows.items()][:2] == [(B, 1), (A, 0)]


def test_three_in_a_circle_go_by_what_they_scored_among_themselves():
    record = evening(*CIRCLE)

    assert tiebreak(record, "beat_all_tied") == {A: 0, B: 0, C: 0, D: 0}
    assert tiebreak(record, "among_tied_points") == {A: 1, B: 1, C: 1, D: 0}
    assert tiebreak(record, "among_tied_difference") == {B: 25, A: -5, C: -20, D: 0}
    assert tiebreak(record, "among_tied_score") == {B: 75, A: 70, C: 50, D: 0}
    assert list(table(record, **MALAGA)) == [B, A, C, D]


def test_one_that_beat_all_goes_first_and_the_two_left_are_split_by_their_match():
    assert order(evening(*A_BEAT_BOTH), **MALAGA)[:3] == [
        (A, "beat_all_tied"),
        (C, "beat_all_tied"),
        (B, "points"),
    ]


def test_after_one_that_beat_all_a_circle_counts_only_its_own_matches():
    among = ("A:40 B:0", "A:40 C:39", "A:40 D:20", "B:40 C:10", "C:40 D:20", "D:40 B:30")
    others = ("B:40 E:0", "C:40 E:0", "D:40 E:0") * 2
    rows = table(evening(*among, *others), **MALAGA)

    assert [(entry, *row.tiebreaks.values()) for entry, row in rows.items()][:4] == [
        (A, 3, 0),
        (B, 0, 70),
        (D, 0, 60),
        (C, 0, 50),
    ]


def test_an_earlier_tiebreak_narrows_who_is_level_but_not_for_head_to_head():
    record = evening("A:9 B:0", "B:5 C:0", "C:9 A:0", "D:0 E:1", "D:2 E:0", entries=(A, B, C, D, E))
    rows = table(record, tiebreaks=["score_for", "among_tied_points", "head_to_head"])

    assert [(e, *row.tiebreaks.values()) for e, row in rows.items()][:3] == [
        (C, 9, 1, 1),
        (A, 9, 0, 1),
        (B, 5, 0, 1),
    ]


def test_a_no_show_counts_with_its_score_and_a_bye_is_against_nobody():
    record = evening("A:- B:forfeit, C:bye", "B:40 C:5, A:bye", "C:40 A:0, B:bye")

    assert tiebreak(record, "among_tied_score", forfeit_score=[40, 20]) == {B: 60, C: 45, A: 40}


def test_beating_someone_takes_more_wins_than_losses_and_a_meeting():
    assert tiebreak(evening("A:1 B:0", "A:0 B:1"), "beat_all_tied") == {A: 0, B: 0}
    assert set(tiebreak(evening("A:1 C:0, B:1 D:0"), "beat_all_tied").values()) == {0}


def test_the_disqualified_are_level_with_nobody():
    record = replace(evening(*CIRCLE), disqualified=frozenset({C}))

    assert tiebreak(record, "beat_all_tied")[A] == 1


def test_penalty_points_and_larger_tables_count_as_duels():
    record = evening("A:10 B:30 C:99", "A:25 B:20 C:99", direction=LOWEST)

    assert tiebreak(record, "among_tied_difference") == {A: 15, B: -15, C: 0}
    assert list(tiebreak(record, "among_tied_score").items()) == [(A, 35), (B, 50), (C, 0)]


def test_the_working_names_who_was_still_level_and_lists_only_those_matches():
    first, second = explain(evening(*A_BEAT_BOTH), settings(**MALAGA), A).tiebreaks

    assert first.level_with == (B, C)
    assert [(term.round, term.opponents, term.value) for term in first.terms] == [
        (1, (B,), 1),
        (2, (C,), 1),
    ]
    assert (second.level_with, second.terms) == ((), ())


def test_both_opponents_points_less_the_partners():
    record = evening("AB:1 CD:0", *["B:bye"] * 2, *["C:bye"] * 2, *["D:bye"] * 4)

    assert tiebreak(record, "buchholz_less_partners")[A] == 2 + 4 - 3
