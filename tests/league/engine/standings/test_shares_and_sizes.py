from fractions import Fraction as F

import pytest

from gameplugins.contract import Direction, InvalidInput
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.standings import standings
from league.engine.standings_settings import StandingsSettings

BY_SIZE = {"4": [5, 3, 2, 1], "3": [5, 3, 1]}


def table(totals, places, *, direction=Direction.HIGHEST, turned=False, byes=(), **settings):
    entries = tuple(range(1, len(totals) + 1))
    sides = tuple(map(SideResult, zip(entries), totals, places))
    result = Result(1, 1, sides, is_turned=turned)
    record = Record((*entries, *(x.entry for x in byes)), (result,), byes, (1,), direction, "")
    settings = {"placing_points_by_size": BY_SIZE, "tiebreaks": ["table_share"]} | settings
    rows = sorted(standings(record, StandingsSettings.parse(settings)), key=lambda row: row.entry)
    return [(row.points, row.tiebreaks["table_share"]) for row in rows]


def test_a_table_of_three_earns_its_own_points_and_shares():
    assert table([50, 30, 20], [1, 2, 3]) == [(5, F(1, 2)), (3, F(3, 10)), (1, F(1, 5))]


def test_level_sides_share_the_points_and_a_table_with_no_score_is_split_evenly():
    assert table([0, 0, 0, -5], [1, 1, 1, 4]) == [(F(10, 3), F(1, 4))] * 3 + [(1, F(1, 4))]


def test_a_size_that_is_not_listed_earns_the_points_by_place():
    assert table([3, 1], [1, 2], placing_points=[4, 2]) == [(4, F(3, 4)), (2, F(1, 4))]


def test_a_game_that_is_won_the_other_way_round_has_its_shares_turned():
    assert table([0, 20, 80], [1, 2, 3], turned=True) == [(5, F(1, 2)), (3, F(2, 5)), (1, F(1, 10))]


def test_a_bye_is_worth_a_win_at_the_largest_table():
    assert table([50, 30, 20], [1, 2, 3], byes=(ByeResult(4, 1),))[3] == (5, F(1, 3))


@pytest.mark.parametrize("by_size", [{"9": [1]}, {"x": [1]}, {"2": [3, 2, 1]}, {"3": [1, 2]}])
def test_points_that_fit_no_table_are_refused_by_their_size(by_size):
    with pytest.raises(InvalidInput) as refused:
        StandingsSettings.parse({"placing_points_by_size": by_size})

    assert refused.value.problems[0].path == ("placing_points_by_size", *by_size)
