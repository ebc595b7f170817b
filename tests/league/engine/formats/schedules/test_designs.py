import json
from collections import Counter
from itertools import combinations, product

import pytest

from league.engine.formats.schedules.designs import STARTERS_FILE, partners_design, social_design
from league.engine.formats.schedules.finite_fields import finite_field
from league.engine.formats.schedules.starter_search import find_starters
from league.engine.formats.schedules.symmetry import SYMMETRIES

STORED = json.loads(STARTERS_FILE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("size", range(2, 9))
def test_every_social_design_seats_everyone_and_repeats_no_meeting(size):
    designs = {players: social_design(players, size) for players in range(size, 100, size)}

    assert any(len(design) > 1 for design in designs.values())
    for players, design in designs.items():
        for tables in design:
            assert sorted(sum(tables, ())) == list(range(players))
            assert {len(seats) for seats in tables} == {size}
        met = [pair for tables in design for at in tables for pair in combinations(sorted(at), 2)]
        assert len(met) == len(set(met))


@pytest.mark.parametrize("players", [n for n in range(4, 90) if partners_design(n)])
def test_every_design_with_partners_is_perfect(players):
    partners, opponents = Counter(), Counter()
    for tables in partners_design(players):
        assert len(set(sum(tables, ()))) == players - players % 4
        for seats in tables:
            partners.update(map(frozenset, (seats[:2], seats[2:])))
            opponents.update(map(frozenset, product(seats[:2], seats[2:])))

    pairs = list(map(frozenset, combinations(range(players), 2)))
    assert partners == dict.fromkeys(pairs, 1)
    assert opponents == dict.fromkeys(pairs, 2)


def test_each_symmetry_has_its_starters_stored():
    assert list(STORED) == [symmetry.name for symmetry in SYMMETRIES]


@pytest.mark.parametrize(
    "symmetry", [each for each in SYMMETRIES if each.players <= 18], ids=lambda each: each.name
)
def test_the_search_finds_the_stored_starters_again(symmetry):
    assert json.loads(json.dumps(find_starters(symmetry))) == STORED[symmetry.name]


@pytest.mark.parametrize("order", [2, 3, 4, 8, 9, 16, 25])
def test_multiplication_in_a_finite_field_distributes_over_addition(order):
    field = finite_field(order)

    for a, b, c in product(range(order), repeat=3):
        assert field.multiply(a, field.add(b, c)) == field.add(
            field.multiply(a, b), field.multiply(a, c)
        )


@pytest.mark.parametrize("order", [0, 1, 6, 12, 21])
def test_only_a_prime_power_has_a_field(order):
    assert finite_field(order) is None
