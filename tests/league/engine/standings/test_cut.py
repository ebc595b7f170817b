import random
from fractions import Fraction

import pytest

from league.engine.standings import Cut, StandingsRow, Tie, qualifiers
from league.engine.standings.table import shared_ranks


def group(first_entry, *points_per_match):
    """Entries numbered from `first_entry`, level where their figures are equal."""
    zero = Fraction(0)
    return [
        StandingsRow(rank, entry, 0, 0, 0, 0, 0, zero, zero, zero, {}, None, zero, Fraction(points))
        for entry, (rank, points) in enumerate(
            zip(shared_ranks(points_per_match), points_per_match, strict=True), first_entry
        )
    ]


def cut(count, *groups, out=(), preferred=()):
    return qualifiers(dict(enumerate(groups)), count, out=set(out), preferred=preferred)


def test_group_place_comes_before_points_per_match():
    assert cut(3, group(10, 5, 4, 0), group(20, 9, 8, 7)) == Cut((20, 10, 21))


def test_those_who_are_out_make_room_in_their_own_group():
    assert cut(2, group(10, 9, 1), group(20, 9, 8), out=[10]) == Cut((20, 11))


def test_everyone_goes_on_if_too_few_are_left():
    assert cut(4, group(10, 3, 2, 1), out=[11]) == Cut((10, 12))


def test_a_tie_clear_of_the_cut_needs_no_decision():
    assert cut(2, group(10, 5, 5, 1, 1)) == Cut((10, 11))


def test_a_tie_across_the_cut_waits_for_the_organiser():
    found = cut(3, group(10, 9, 5, 5, 5, 1))

    assert (found.entries, found.tied, found.open_places) == ((10,), (11, 12, 13), 2)


def test_the_organisers_choice_settles_it_one_place_at_a_time():
    rows = group(10, 9, 5, 5, 5, 1)

    assert cut(3, rows, preferred=[13]) == Cut((10, 13), (Tie((11, 12), 1),))
    assert cut(3, rows, preferred=[13, 11]) == Cut((10, 13, 11))


def test_the_organisers_choice_never_lifts_an_entry_over_a_better_one():
    assert cut(1, group(10, 9, 5), preferred=[11]) == Cut((10,))


def test_equal_runners_up_of_different_groups_are_tied():
    groups = group(10, 9, 5), group(20, 8, 5), group(30, 7, 4)

    assert cut(4, *groups) == Cut((10, 20, 30), (Tie((11, 21), 1),))
    assert cut(4, *groups, preferred=[21]) == Cut((10, 20, 30, 21))


def test_a_shared_first_place_does_not_push_out_another_groups_winner():
    assert cut(2, group(10, 9, 9), group(20, 5, 1)) == Cut((20,), (Tie((10, 11), 1),))


def test_each_group_has_its_own_tie():
    groups = group(10, 9, 9), group(20, 5, 5)

    assert cut(2, *groups).ties == (Tie((10, 11), 1), Tie((20, 21), 1))
    assert cut(2, *groups, preferred=[11, 10]) == Cut((11,), (Tie((20, 21), 1),))


@pytest.mark.parametrize("seed", range(4))
def test_choosing_among_the_tied_always_ends_with_the_right_number(seed):
    rng = random.Random(seed)
    for _ in range(100):
        groups = [
            group(10 * n, *sorted(rng.choices(range(3), k=rng.randint(1, 5)), reverse=True))
            for n in range(rng.randint(1, 4))
        ]
        count = rng.randint(1, sum(map(len, groups)))
        preferred = []
        while (found := cut(count, *groups, preferred=preferred)).tied:
            assert len(found.entries) + found.open_places == count
            assert all(0 < tie.places < len(tie.entries) for tie in found.ties)
            preferred.append(rng.choice([each for each in found.tied if each not in preferred]))
        assert len(set(found.entries)) == count
