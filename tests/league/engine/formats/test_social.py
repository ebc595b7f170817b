from collections import Counter
from random import Random

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats.base import SeasonMemory, TableRules
from league.engine.formats.schedules import planning
from league.engine.formats.social import Social, SocialSettings
from tests.league.engine.formats.schedules.drawing import ANY_TABLE, repeats, social
from tests.support.sweeps import seeds

FOURS_ONLY = TableRules(range(4, 5))
BEST_KNOWN = [
    *[(9, 3, 4), (12, 3, 4), (15, 3, 7), (18, 3, 8), (21, 3, 10)],
    *[(16, 4, 5), (20, 4, 5), (24, 4, 7), (28, 4, 9), (32, 4, 10)],
    *[(25, 5, 6), (30, 5, 6)],
]


@pytest.mark.parametrize(("players", "size", "rounds"), BEST_KNOWN)
def test_nobody_meets_twice_at_the_best_known_sizes(players, size, rounds):
    night = social(players, size, rounds).play()

    assert len(night.opponents) == rounds * players * (size - 1) // 2
    assert repeats(night.opponents) == 0


@pytest.mark.parametrize(
    ("players", "size", "rounds"),
    [(7, 2, 7), (10, 2, 9), (15, 4, 5), (31, 4, 10), (40, 4, 8), (64, 4, 21), (600, 6, 5)],
)
def test_nobody_meets_twice_at_other_sizes_with_room(players, size, rounds):
    assert repeats(social(players, size, rounds).play().opponents) == 0


def test_the_largest_field_is_drawn_without_repeats():
    assert repeats(social(4096, 4, 3).play().opponents) == 0


def test_twice_the_ideal_length_has_everyone_meet_twice():
    assert set(social(16, 4, 10).play().opponents.values()) == {2}


def test_smaller_tables_come_before_sitting_out():
    draw = social(14, 4, 3).draw()

    assert [len(table) for table in draw.tables] == [4, 4, 3, 3]


def test_nobody_sits_out_again_until_everyone_has():
    night = social(18, 4, 9, FOURS_ONLY).play()

    assert night.byes == Counter(range(1, 19))


def test_the_first_seat_goes_round():
    night = social(16, 4, 5).play()

    led = Counter(table[0] for past in night.field.history for table in past.tables)
    assert max(led.values()) <= 2


def test_the_ideal_schedule_survives_a_withdrawal_and_a_late_entry():
    night = social(28, 4, 9).play(2)
    night.withdraw(5)
    night.play(2).enter()

    assert repeats(night.play().opponents) == 0


def test_the_ideal_schedule_survives_an_excused_round():
    night = social(28, 4, 9).play(1, excused=[3]).play(2).play(1, excused=[9])

    assert repeats(night.play().opponents) == 0


def test_the_ideal_schedule_starts_from_a_first_round_seated_by_hand():
    night = social(32, 4, 10)
    night.record(tuple(tuple((first + seat,) for seat in range(4)) for first in range(1, 33, 4)))

    assert repeats(night.play().opponents) == 0


def test_later_rounds_work_round_a_swap_by_hand():
    night = social(24, 4, 5).play(1)
    one, other, *rest = night.draw().tables
    night.record(((other[0], *one[1:]), (one[0], *other[1:]), *rest))
    caused_by_the_swap = repeats(night.opponents)

    assert repeats(night.play().opponents) == caused_by_the_swap


def test_couples_are_kept_apart_within_the_ideal_schedule():
    couples = frozenset({(1, 2), (3, 4), (5, 6)})

    night = social(24, 4, 7, apart=couples).play()

    assert not couples & night.opponents.keys()
    assert repeats(night.opponents) == 0


def test_a_couple_is_kept_apart_even_at_the_cost_of_repeats():
    assert (1, 2) not in social(16, 4, 5, apart=frozenset({(1, 2)})).play().opponents


@pytest.mark.parametrize("players", [24, 26, 300])
def test_last_weeks_opponents_are_avoided(players):
    last_week = social(players, 4, 2).play().opponents

    tonight = social(players, 4, 2, memory=SeasonMemory(opponents=last_week)).play().opponents

    assert not tonight.keys() & last_week.keys()
    assert repeats(tonight) == 0


def test_a_draw_depends_on_the_field_alone():
    night = social(22, 4, 6).play(3)
    first = night.draw()
    planning.plan_ahead.cache_clear()

    assert night.format.draw(night.settings, night.field) == first
    assert social(22, 4, 6, seed="other").draw() != social(22, 4, 6).draw()


@pytest.mark.parametrize("seed", seeds(40))
def test_any_evening_of_accidents_is_drawn_at_tables_that_the_game_allows(seed):
    chance = Random(seed)
    size = chance.randint(2, 6)
    rules = TableRules(range(chance.randint(2, size), size + 1))
    night = social(chance.randint(2, 20), size, 4, rules, apart=frozenset({(1, 2)}))

    for _ in range(5):
        here = [each.id for each in night.field.entrants if each.active]
        night.play(1, excused=chance.sample(here, min(len(here), chance.choice([0, 0, 1, 3]))))
        if here and chance.random() < 0.4:
            night.withdraw(chance.choice(here))
        if chance.random() < 0.3:
            night.enter()

    assert all(len(table) in rules.sides for past in night.field.history for table in past.tables)


@pytest.mark.parametrize(("sides", "size"), [(range(2, 9), 4), (range(2, 3), 2), (range(5, 9), 5)])
def test_tables_are_as_near_to_four_as_the_game_allows(sides, size):
    assert SocialSettings.parse({}).size_for(TableRules(sides)) == size


@pytest.mark.parametrize(
    ("settings", "rules", "entries", "reason"),
    [
        ({"table_size": 5}, FOURS_ONLY, None, "table_size: .* 5 sides"),
        ({}, FOURS_ONLY, 3, "at least 4 entries"),
        ({"advance": 9}, ANY_TABLE, 8, "advance: "),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(settings, rules, entries, reason):
    with pytest.raises(InvalidInput, match=reason):
        Social().check(SocialSettings.parse(settings), rules, entries)


def test_the_ideal_schedule_leaves_out_the_pairs_who_have_met_most_this_season():
    regulars = dict.fromkeys([(1, 2), (3, 4), (5, 6), (7, 8)], 9)

    night = social(20, 4, 5, memory=SeasonMemory(opponents=regulars)).play()

    assert not regulars.keys() & night.opponents.keys()
    assert repeats(night.opponents) == 0
