import random
from dataclasses import replace
from itertools import combinations

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats.base import Link, Section, TableRules
from tests.league.engine.formats.stage import assert_sound, build, field_of, play_bracket
from tests.support.sweeps import sweep


def knockout(field, **settings):
    return build("single_elimination", field, **settings)


def from_groups(groups):
    field = field_of(len(groups))
    entrants = (replace(each, former_group=groups[each.id - 1]) for each in field.entrants)
    return replace(field, entrants=tuple(entrants))


def earliest_meeting(bracket, one, other):
    placings = play_bracket(
        bracket, lambda sides: sorted(sides, key=lambda e: e not in (one, other))
    )
    return next(m.round for m, e in zip(bracket, placings, strict=True) if {one, other} <= {*e})


def test_eight_entries_are_in_the_usual_order():
    assert [m.sides for m in knockout(field_of(8))[:4]] == [(1, 8), (4, 5), (2, 7), (3, 6)]


def test_the_top_seeds_get_the_byes():
    assert [match.sides for match in knockout(field_of(6))] == [
        (4, 5),
        (3, 6),
        (1, Link(0, 1)),
        (2, Link(1, 1)),
        (Link(2, 1), Link(3, 1)),
    ]


@pytest.mark.parametrize(
    "entries", sweep([*range(2, 41), 257, 4096], quick=lambda entries: entries < 18)
)
def test_every_match_puts_one_entry_out_and_the_top_seeds_meet_last(entries):
    bracket = knockout(field_of(entries))

    assert_sound(bracket, entries)
    assert len(bracket) == entries - 1
    assert play_bracket(bracket)[-1] == [1, 2]


def test_the_beaten_semi_finalists_play_for_third_before_the_final():
    bracket = knockout(field_of(7), third_place=True)

    assert_sound(bracket, 7)
    assert [match.section for match in bracket[-2:]] == [Section.THIRD_PLACE, Section.MAIN]
    assert play_bracket(bracket)[-2:] == [[3, 4], [1, 2]]


def test_three_entries_need_no_match_for_third():
    assert len(knockout(field_of(3), third_place=True)) == 2


def test_an_entry_that_has_withdrawn_is_left_out():
    field = field_of(3)
    first, *others = field.entrants

    (final,) = knockout(replace(field, entrants=(replace(first, active=False), *others)))

    assert final.sides == (2, 3)


def test_one_entry_is_no_bracket():
    with pytest.raises(InvalidInput, match="at least 2"):
        knockout(field_of(1))


@pytest.mark.parametrize(
    ("groups", "each"), [(2, 2), (3, 2), (4, 2), (6, 2), (8, 2), (2, 4), (5, 3)]
)
@pytest.mark.parametrize("seed", range(4))
def test_group_mates_meet_as_late_as_possible(groups, each, seed):
    chance = random.Random(seed)
    origins = [group for _place in range(each) for group in chance.sample(range(groups), groups)]

    bracket = knockout(from_groups(origins))

    assert_sound(bracket, len(origins))
    final = bracket[-1].round
    assert earliest_meeting(bracket, 1, 2) == final
    for one, other in combinations(range(1, len(origins) + 1), 2):
        if origins[one - 1] == origins[other - 1]:
            assert earliest_meeting(bracket, one, other) >= final - (each > 2)


def test_parting_group_mates_leaves_the_byes_with_the_top_seeds():
    bracket = knockout(from_groups([1, 2, 3, 1, 2, 3]))

    assert {side for match in bracket[:2] for side in match.sides} == {3, 4, 5, 6}


def test_fourteen_at_tables_of_four_all_play_the_first_round():
    bracket = knockout(field_of(14), table_size=4)

    assert [(match.round, len(match.sides)) for match in bracket] == [
        *[(1, 3), (1, 3), (1, 4), (1, 4)],
        *[(2, 4), (2, 4)],
        (3, 4),
    ]
    assert play_bracket(bracket)[-1] == [1, 2, 3, 4]


def test_those_who_go_on_from_one_table_part_in_the_next_round():
    for match in knockout(field_of(32), table_size=4)[8:-1]:
        assert len({link.match for link in match.sides}) == 4


def test_group_mates_start_at_different_tables():
    origins = [1, 2, 3, 4] * 4

    for match in knockout(from_groups(origins), table_size=4)[:4]:
        assert len({origins[entry - 1] for entry in match.sides}) == 4


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("smaller_tables", [True, False])
def test_any_field_comes_down_to_one_table_by_tables_that_the_game_allows(size, smaller_tables):
    rules = TableRules(range(2 if smaller_tables else size, size + 1))
    for go_on in range(1, size):
        for entries in range(rules.sides.start, 41):
            bracket = knockout(field_of(entries, rules), table_size=size, advance_per_table=go_on)

            assert_sound(bracket, entries)
            assert all(len(match.sides) in rules.sides for match in bracket)
            assert play_bracket(bracket)[-1][:go_on] == [*range(1, min(go_on, entries) + 1)]
