from itertools import combinations_with_replacement

import pytest

from league.engine.formats.base import SeasonMemory
from league.engine.formats.tables import choose_byes, table_sizes
from tests.league.engine.formats.stage import Stage, field_of, past, seats


@pytest.mark.parametrize(
    ("people", "wanted", "allowed", "sizes"),
    [
        (14, 4, range(2, 5), (4, 4, 3, 3)),
        (14, 4, range(4, 5), (4, 4, 4)),
        (5, 4, range(3, 5), (4,)),
        (5, 4, range(2, 5), (3, 2)),
        (7, 2, range(1, 9), (2, 2, 2)),
        (3, 4, range(4, 5), ()),
        (0, 4, range(2, 5), ()),
    ],
)
def test_smaller_tables_come_before_sitting_out(people, wanted, allowed, sizes):
    assert table_sizes(people, wanted, allowed) == sizes


@pytest.mark.parametrize("allowed", [range(2, 7), range(4, 7), range(5, 7), range(2, 7, 2)])
def test_no_choice_of_tables_seats_more(allowed):
    possible = {
        sum(t) for count in range(13) for t in combinations_with_replacement(allowed, count)
    }
    for people in range(25):
        sizes = table_sizes(people, 6, allowed)

        assert set(sizes) <= set(allowed)
        assert sum(sizes) == max(total for total in possible if total <= people)


def test_a_bye_goes_by_the_stage_then_the_season_then_the_lowest_rank():
    field = field_of(5, history=(past(byes=[5]),), memory=SeasonMemory(byes={4: 2, 3: 1}))

    assert choose_byes(field, 5) == (2, 1, 3, 4, 5)


def test_the_absent_get_no_bye():
    stage = Stage("manual", 4).set(excused=frozenset({3}))
    stage.change(4, active=False)

    assert choose_byes(stage.field, 1) == (2,)


def test_a_manual_round_starts_in_seed_order_and_the_organiser_ends_the_stage():
    stage = Stage("manual", 7, table_size=4)
    stage.play()

    assert seats(stage.draw()) == [(1, 2, 3, 4), (5, 6, 7)]
    assert stage.round_count is None
