from collections import Counter
from itertools import combinations

import pytest

from league.engine.formats.base import SeasonMemory, TableRules
from tests.league.engine.formats.stage import Stage, pairs, past, seats
from tests.support.sweeps import sweep


def every_seating(entries, size):
    """The pairs that meet in each way to fill the tables."""
    if not entries:
        yield set()
        return
    for others in combinations(entries[1:], size - 1):
        for rest in every_seating([each for each in entries[1:] if each not in others], size):
            yield rest | {*combinations((entries[0], *others), 2)}


def test_the_first_round_parts_the_top_seeds_and_uses_smaller_tables():
    draw = Stage("swiss", 14, table_size=4).draw()

    assert [(table[0], len(table)) for table in seats(draw)] == [(1, 4), (2, 4), (3, 3), (4, 3)]
    assert draw.byes == ()


def test_a_game_for_exactly_four_shares_out_the_byes():
    stage = Stage("swiss", 14, rules=TableRules(range(4, 5)), rounds=7)
    stage.finish()

    assert stage.byes == dict.fromkeys(range(1, 15), 1)


def test_like_scores_meet():
    stage = Stage("swiss", 9, table_size=3).score(0, 1, 2, 0, 1, 2, 0, 1, 2).set(history=(past(),))

    assert {*map(frozenset, seats(stage.draw()))} == {
        frozenset(range(first, 10, 3)) for first in (1, 2, 3)
    }


@pytest.mark.parametrize(
    ("entries", "size", "rounds"),
    sweep([(16, 4, 3), (21, 3, 6), (32, 4, 6), (50, 5, 5), (72, 6, 4), (128, 8, 4), (200, 4, 9)]),
)
def test_nobody_meets_twice(entries, size, rounds):
    stage = Stage("swiss", entries, table_size=size, rounds=rounds)
    stage.finish()

    assert len(stage.met) == rounds * entries * (size - 1) // 2


@pytest.mark.parametrize(("entries", "size"), [(8, 4), (9, 3), (12, 4)])
def test_a_small_field_has_as_few_rematches_as_brute_force(entries, size):
    seatings = list(every_seating(range(1, entries + 1), size))
    stage = Stage("swiss", entries, table_size=size, rounds=4)
    for _round in range(4):
        met = stage.met

        def rematches(drawn, met=met):
            return sum(met[each] for each in drawn)

        assert rematches(pairs(stage.play())) == min(map(rematches, seatings))


def test_couples_are_kept_apart_and_the_season_is_evened_out():
    usual = pairs(Stage("swiss", 16, table_size=4).draw())
    couples = frozenset({(1, 8), (2, 7)})
    stage = Stage("swiss", 16, table_size=4)

    assert couples <= usual
    assert not pairs(stage.set(apart=couples).draw()) & couples
    assert (
        not pairs(stage.set(memory=SeasonMemory(opponents=dict.fromkeys(usual, 1))).draw()) & usual
    )


def test_the_first_seat_goes_round():
    draws = Stage("swiss", 4, table_size=4, rounds=4).finish()

    assert Counter(seats(draw)[0][0] for draw in draws) == dict.fromkeys(range(1, 5), 1)


def test_too_few_for_a_table_all_sit_out():
    stage = Stage("swiss", 4, rules=TableRules(range(4, 5))).set(excused=frozenset({1}))

    assert (stage.draw().tables, stage.draw().byes) == ((), (4, 3, 2))
