import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from league.engine.formats.base import Draw
from tests.league.engine.formats.stage import Stage, field_of, pairs, past, seats
from tests.support.sweeps import seeds, sweep


def everyone_meets(entries, times=1):
    return dict.fromkeys(combinations(entries, 2), times)


def groups_of(entrants, count):
    stage = Stage("round_robin", 2 * count, groups=count)
    return stage.format.groups(stage.settings, entrants)


def test_six_entries_follow_the_berger_table():
    assert [seats(draw) for draw in Stage("round_robin", 6).finish()] == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


@pytest.mark.parametrize("entries", [2, 3, 4, 7, 10, 15])
@pytest.mark.parametrize("cycles", [1, 2, 3])
def test_everyone_meets_once_a_cycle_and_has_as_many_byes(entries, cycles):
    stage = Stage("round_robin", entries, cycles=cycles)
    everyone = range(1, entries + 1)

    assert len(stage.finish()) == cycles * (entries - 1 + entries % 2)
    assert stage.met == everyone_meets(everyone, cycles)
    assert {stage.byes[entry] for entry in everyone} == {cycles * (entries % 2)}


def test_the_second_cycle_changes_who_sits_first():
    tables = [table for draw in Stage("round_robin", 5, cycles=2).finish() for table in seats(draw)]

    assert len(set(tables)) == 20


def test_groups_are_seeded_as_a_snake_and_play_among_themselves():
    stage = Stage("round_robin", 10, groups=3)

    assert [each.group for each in stage.field.entrants] == [1, 2, 3, 3, 2, 1, 1, 2, 3, 3]
    stage.finish()
    assert stage.met == (
        everyone_meets([1, 6, 7]) | everyone_meets([2, 5, 8]) | everyone_meets([3, 4, 9, 10])
    )


def test_team_mates_are_parted_by_the_nearest_seed_in_their_row():
    entrants = [replace(e, team="North" * (e.id in (1, 8))) for e in field_of(8).entrants]

    assert list(groups_of(entrants, 4).values()) == [1, 2, 3, 4, 4, 3, 1, 2]


@pytest.mark.parametrize("seed", seeds(20))
def test_every_team_is_spread_as_evenly_as_it_can_be(seed):
    chance = random.Random(seed)
    count = chance.randint(2, 6)
    entrants = [replace(e, team=chance.choice("ABCDE")) for e in field_of(20 + seed).entrants]

    groups = groups_of(entrants, count)

    for team in ("A", "B", "C", "D", "E", "ABCDE"):
        spread = Counter(groups[each.id] for each in entrants if each.team in team)
        sizes = [spread[group] for group in range(1, count + 1)]
        assert max(sizes) - min(sizes) <= 1


def test_a_late_entry_joins_the_smallest_group_and_moves_nobody():
    stage = Stage("round_robin", 8, groups=3)
    stage.enter_late()

    assert [each.group for each in stage.field.entrants] == [1, 2, 3, 3, 2, 1, 1, 2, 3]


def test_an_entry_that_withdraws_is_still_seated_to_forfeit():
    stage = Stage("round_robin", 5)
    stage.play()
    stage.change(2, active=False)
    stage.finish()

    assert stage.met == everyone_meets(range(1, 6))
    assert set(stage.byes) == {1, 3, 4, 5}


def test_a_voided_entry_leaves_its_opponent_with_neither_a_match_nor_a_bye():
    stage = Stage("round_robin", 6, on_withdrawal="void")
    stage.play()
    stage.change(6, active=False)

    draws = stage.finish()

    assert seats(draws[0]) == [(5, 3), (1, 2)]
    assert stage.met == everyone_meets(range(1, 6)) | {(1, 6): 1}
    assert not stage.byes


@pytest.mark.parametrize("entries", sweep([3, 4, 5, 6, 9, 12, 17, 65]))
def test_a_late_entry_meets_everyone_in_the_rounds_that_it_needs(entries):
    stage = Stage("round_robin", entries)
    stage.play()
    stage.play()
    stage.enter_late()

    assert len(stage.finish()) <= entries + 1
    assert stage.met == everyone_meets(range(1, entries + 2))
    assert max(stage.byes.values()) == 1


def test_a_late_entry_that_makes_the_field_even_leaves_the_others_level_on_byes():
    stage = Stage("round_robin", 5)
    stage.play()
    stage.play()
    stage.enter_late()
    stage.finish()

    assert stage.byes == dict.fromkeys(range(1, 6), 1)


def test_an_excused_entry_plays_its_match_later():
    stage = Stage("round_robin", 6).set(excused=frozenset({1}))

    assert stage.round_count == 6
    first, *_rest = stage.finish()
    assert all(1 not in table for table in seats(first))
    assert stage.met == everyone_meets(range(1, 7))
    assert stage.byes == {1: 1}


@pytest.mark.parametrize("entries", [4, 6, 8, 12, 20])
def test_a_first_round_seated_by_hand_costs_no_extra_round(entries):
    stage = Stage("round_robin", entries)
    stage.play(Draw(past(*((at, at + 1) for at in range(1, entries, 2))).tables))

    assert len(stage.finish()) == entries - 2
    assert stage.met == everyone_meets(range(1, entries + 1))


@pytest.mark.parametrize("seed", seeds(60))
def test_whatever_happens_the_stage_ends_with_every_pair_played(seed):
    chance = random.Random(seed)
    cycles = chance.randint(1, 2)
    stage = Stage(
        "round_robin",
        chance.randint(4, 12),
        cycles=cycles,
        groups=chance.randint(1, 2),
        on_withdrawal=chance.choice(["forfeit", "void"]),
    )
    for _round in range(4):
        someone, other = (each.id for each in chance.sample(stage.field.entrants, 2))
        accident = chance.choice(["late", "withdraws", "returns", "excused", "swap"])
        if accident == "late":
            stage.enter_late()
        elif accident == "excused":
            stage.set(excused=frozenset({someone}))
        elif accident != "swap":
            stage.change(someone, active=accident == "returns")
        swap = {someone: other, other: someone} if accident == "swap" else {}
        draw = stage.draw()
        tables = ([swap.get(entry, entry) for entry in table] for table in seats(draw))
        stage.play(Draw(past(*tables).tables, tuple(swap.get(each, each) for each in draw.byes)))

    assert all(pairs(draw) for draw in stage.finish())
    met = stage.met
    for one, other in combinations(stage.field.entrants, 2):
        if one.group == other.group and one.active and other.active:
            assert met[min(one.id, other.id), max(one.id, other.id)] >= cycles
