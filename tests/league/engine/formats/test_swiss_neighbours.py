import pytest

from league.engine.formats.base import SeasonMemory
from league.engine.formats.swiss_lookahead import perfect_matchings
from tests.league.engine.formats.stage import Stage, pairs, past, seats
from tests.support.sweeps import seeds


def neighbours(entries, **settings):
    return Stage("swiss", entries, pairing="neighbours", **settings)


@pytest.mark.parametrize("entries", [8, 9, 200])
def test_first_meets_second_and_third_meets_fourth(entries):
    draw = neighbours(entries).set(memory=SeasonMemory(opponents={(1, 2): 3})).draw()

    assert [sorted(table) for table in seats(draw)] == [[n, n + 1] for n in range(1, entries, 2)]
    assert draw.byes == ((entries,) if entries % 2 else ())


def test_a_rematch_disturbs_the_table_below_and_no_other():
    stage = neighbours(8, rounds=2).set(history=(past((3, 4), (1, 8), (2, 7)),))

    assert pairs(stage.draw()) == {(1, 2), (3, 5), (4, 6), (7, 8)}


def test_a_bye_in_the_middle_leaves_the_others_as_neighbours():
    history = (past((1, 3), (2, 4), byes=[5]), past((1, 5), (2, 3), byes=[4]))
    draw = neighbours(5, rounds=3).set(history=history).draw()

    assert (pairs(draw), draw.byes) == ({(1, 2), (4, 5)}, (3,))


@pytest.mark.parametrize("seed", seeds(20, quick=2))
def test_no_draw_without_a_rematch_keeps_closer_to_the_standings(seed):
    stage = neighbours(10, rounds=4, seed=seed)
    for _round in range(3):
        stage.play()
    place = {each.id: index for index, each in enumerate(stage.field.entrants)}
    met = {tuple(sorted(map(place.get, each))) for each in stage.met}
    fresh = {(one, other) for other in range(10) for one in range(other)} - met

    least = min(sum((a - b) ** 2 for a, b in draw) for draw in perfect_matchings(10, fresh))

    assert sum((place[a] - place[b]) ** 2 for a, b in pairs(stage.draw())) == least


def test_larger_tables_are_filled_from_the_top():
    draw = neighbours(11, table_size=4).draw()

    assert seats(draw) == [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11)]
