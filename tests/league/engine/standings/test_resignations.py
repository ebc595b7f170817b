"""A resignation is a loss like any other, but never a way to save a score."""

from dataclasses import replace

import pytest

from league.engine.standings import explain
from tests.league.engine.standings.evenings import (
    HIGHEST,
    LOWEST,
    A,
    B,
    C,
    D,
    column,
    evening,
    settings,
    table,
    tiebreak,
)

WITH_A_POINT_FOR_LOSING = {"win": 3, "draw": 2, "loss": 1}


def figures(record, entry, **values):
    row = table(record, **values)[entry]
    return row.score, row.against


def test_it_earns_the_points_of_a_loss_and_staying_away_does_not():
    record = evening("A:resigned B:-, C:forfeit D:-")

    assert column(record, "points", result_points=WITH_A_POINT_FOR_LOSING) == {
        A: 1,
        B: 3,
        C: 0,
        D: 3,
    }
    assert column(record, "contested") == {A: 1, B: 1, C: 0, D: 0}


def test_it_is_never_a_near_loss_and_only_the_winner_is_paid_for_a_score():
    paid = WITH_A_POINT_FOR_LOSING | {"near_loss": 2, "near_margin": 5, "per_score": 1}

    assert column(evening("A:19resigned B:20"), "points", result_points=paid) == {A: 1, B: 23}


def test_it_is_last_among_those_who_came():
    record = evening("A:9resigned B:5 C:3 D:forfeit")

    assert column(record, "points", placing_points=[8, 4, 2, 1]) == {B: 8, C: 4, A: 2, D: 0}


@pytest.mark.parametrize(
    ("direction", "resigned", "values", "expected"),
    [
        (LOWEST, "A:5resigned B:60", {}, (110, 20)),
        (LOWEST, "A:150resigned B:10", {}, (150, 10)),
        (LOWEST, "A:150resigned B:10", {"score_cap": 120}, (120, 10)),
        (LOWEST, "A:resigned B:-", {"forfeit_score": [50, 60]}, (110, 20)),
        (LOWEST, "A:resigned B:-", {"forfeit_score": [0, 200]}, (200, 0)),
        (HIGHEST, "A:90resigned B:10", {}, (0, 110)),
        (HIGHEST, "A:-30resigned B:400", {}, (-30, 400)),
        (HIGHEST, "A:resigned B:-", {"forfeit_score": [5, 4]}, (0, 110)),
    ],
)
def test_its_scores_are_no_better_than_any_loss_a_forfeit_or_how_it_stood(
    direction, resigned, values, expected
):
    record = evening(f"{resigned}, C:20 D:110", direction=direction)

    assert figures(record, A, **values) == expected


@pytest.mark.parametrize(
    ("direction", "reached", "score"), [(HIGHEST, 400, 400), (HIGHEST, 5, 65), (LOWEST, 0, 65)]
)
def test_the_winner_gets_an_average_unless_they_had_already_won_more(direction, reached, score):
    record = evening(f"A:10resigned B:{reached}, C:20 D:110", direction=direction)

    assert table(record)[B].score == score


@pytest.mark.parametrize("rules", ["fair", "0.1.0"])
@pytest.mark.parametrize(
    "key", ["buchholz", "sonneborn_berger", "opponents_win_rate", "head_to_head", "beat_all_tied"]
)
@pytest.mark.parametrize("rounds", [("A:{} B:9, C:1 D:2", "A:3 D:1, B:1 C:2"), ("A:{} B:9 C:5",)])
def test_tie_breaks_by_opponents_are_those_of_playing_on_and_losing(rounds, key, rules):
    resigned, lost = (evening(*(x.format(end) for x in rounds)) for end in ("resigned", 0))

    assert tiebreak(resigned, key, unplayed_rounds=rules) == tiebreak(
        lost, key, unplayed_rounds=rules
    )


def test_it_has_the_worst_share_of_its_table():
    assert tiebreak(evening("A:90resigned B:10"), "table_share")[A] == 0


def test_others_who_have_only_places_have_beaten_it_too():
    record = evening("A:resigned B:- C:-")
    record = replace(record, results=(replace(record.results[0], places_only=True),))

    lines = [explain(record, settings(), entry).rounds for entry in (A, B)]

    assert [[(x.kind, x.opponents) for x in own] for own in lines] == [
        [("resigned", (B, C))],
        [("played", (C, A))],
    ]
