from itertools import permutations
from statistics import fmean

import pytest
from openskill.models import PlackettLuce

from league.engine.ratings import DRAWN, LOST, WON, RatedResult, comes_after, points, rate


def results(*tables):
    return [
        RatedResult((n, 0, 0, 0, n), sides, places) for n, (sides, places) in enumerate(tables, 1)
    ]


def alone(count):
    return [(player,) for player in range(count)]


def skills(*tables):
    return {player: career.skill.mu for player, career in rate(results(*tables)).items()}


def test_partners_are_rated_as_openskill_rates_a_team():
    model = PlackettLuce()
    (a,), (b,) = model.rate([[model.rating()], [model.rating()]], [1, 2])
    (a, c), (b, d) = model.rate([[a, model.rating()], [b, model.rating()]], [2, 1])

    found = skills((alone(2), [1, 2]), ([(0, 2), (1, 3)], [2, 1]))

    assert found == {0: a.mu, 1: b.mu, 2: c.mu, 3: d.mu}


def test_a_first_win_between_newcomers_is_worth_53_points():
    assert [points(mu) for mu in skills((alone(2), [1, 2])).values()] == [1553, 1447]


def test_each_place_at_a_large_table_is_worth_more_than_the_next():
    places = [3, 1, 8, 2, 7, 5, 4, 6]
    found = skills((alone(8), places))

    assert sorted(found, key=found.get, reverse=True) == sorted(range(8), key=places.__getitem__)


@pytest.mark.parametrize("places", [[1, 1], [1, 1, 3, 4], [1, 2, 2, 2], [1, 1, 3, 3, 3]])
def test_level_sides_get_the_mean_of_the_places_that_they_share(places):
    apart = list(skills((alone(len(places)), list(range(1, len(places) + 1)))).values())

    found = skills((alone(len(places)), places))

    shared = [fmean(apart[place - 1 :][: places.count(place)]) for place in places]
    assert list(found.values()) == pytest.approx(shared)


def test_a_draw_moves_the_stronger_player_down():
    before, after = skills((alone(2), [1, 2])), skills((alone(2), [1, 2]), (alone(2), [1, 1]))

    assert before[1] < after[1] < after[0] < before[0]


def test_the_order_of_the_columns_makes_no_difference():
    earlier, places = (alone(4), [1, 2, 3, 4]), [1, 1, 1, 4]
    expected = skills(earlier, (alone(4), places))

    for order in permutations(range(4)):
        shuffled = ([(x,) for x in order], [places[x] for x in order])
        assert skills(earlier, shuffled) == pytest.approx(expected)


def test_a_career_counts_wins_runs_and_form():
    outcomes = {"W": [1, 2], "D": [1, 1], "L": [2, 1]}
    career = rate(results(*((alone(2), outcomes[x]) for x in "LWWWDWLLDWW")))[0]

    assert (career.played, career.won, career.drawn) == (11, 6, 2)
    assert (career.form, career.run, career.best_run) == ("WWWDWLLDWW", 2, 3)
    assert career.peak == career.skill.mu < career.days[4]  # day 4 was provisional


def test_head_to_head_goes_by_who_placed_higher():
    career = rate(results(([(0, 1), (2, 3), (4, 5), (6, 7)], [2, 1, 2, 4])))[0]

    assert (career.form, career.partners[LOST]) == ("2", {1: 1})
    assert [set(career.opponents[x]) for x in (WON, DRAWN, LOST)] == [{6, 7}, {4, 5}, {2, 3}]


def test_only_its_own_players_decide_whether_a_result_is_the_latest():
    early, late = results(([(0,), (1,)], [1, 2]), ([(2,), (3,)], [1, 2]))
    careers = rate([late])

    assert comes_after(early, careers)
    assert not comes_after(early._replace(sides=[(0,), (2,)]), careers)
    assert not comes_after(late, careers)
