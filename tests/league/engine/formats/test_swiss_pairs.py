import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

from league.engine.formats.base import SeasonMemory
from league.engine.formats.swiss_pairs import PairingGraph
from league.engine.formats.tables import cheapest_matching
from tests.league.engine.formats.stage import Stage, pairs, past, seats
from tests.support.sweeps import seeds, sweep

BYE = 0


@cache
def every_draw(entries):
    """Brute force, which shares nothing with the engine."""
    if not entries:
        return [frozenset()]
    first, *rest = entries
    return [
        draw | {(first, other)}
        for other in rest
        for draw in every_draw(tuple(each for each in rest if each != other))
    ]


def can_play(rounds, draws):
    return not rounds or any(
        can_play(rounds - 1, [other for other in draws[index + 1 :] if not other & draw])
        for index, draw in enumerate(draws)
    )


def squared_gaps(stage, drawn):
    points = {each.id: each.points for each in stage.field.entrants}
    return sum((points[one] - points[other]) ** 2 for one, other in drawn if one != BYE)


def test_the_first_round_is_the_top_half_against_the_bottom_half():
    assert seats(Stage("swiss", 8).draw()) == [(1, 5), (6, 2), (3, 7), (8, 4)]


@pytest.mark.parametrize(("entries", "rounds"), [(2, 1), (8, 3), (9, 4), (4096, 12)])
def test_by_default_there_are_enough_rounds_for_one_winner(entries, rounds):
    assert Stage("swiss", entries).round_count == rounds


@pytest.mark.parametrize("entries", sweep(range(2, 13)))
def test_no_number_of_rounds_up_to_a_round_robin_dead_ends(entries):
    for rounds in range(1, entries + entries % 2):
        stage = Stage("swiss", entries, rounds=rounds, seed=rounds)
        stage.finish()

        assert len(stage.met) == rounds * (entries // 2)
        assert max(stage.byes.values(), default=1) == 1


@pytest.mark.parametrize(("entries", "rounds"), [(6, 4), (8, 7)])
def test_the_events_that_dead_end_without_looking_ahead_have_no_rematch(entries, rounds):
    for seed in range(40):
        stage = Stage("swiss", entries, rounds=rounds, seed=seed)
        stage.finish()

        assert set(stage.met.values()) == {1}


@pytest.mark.parametrize(("entries", "rounds"), [(5, 4), (6, 4), (6, 5), (7, 6), (8, 5), (8, 7)])
@pytest.mark.parametrize("seed", seeds(5))
def test_a_draw_equals_brute_force_among_those_that_leave_the_rest_possible(entries, rounds, seed):
    stage = Stage("swiss", entries, rounds=rounds, seed=seed)
    everyone = tuple(range(1 - entries % 2, entries + 1))
    for after in reversed(range(rounds)):
        used = {*stage.met, *((BYE, entry) for entry in stage.byes)}
        fresh = [draw for draw in every_draw(everyone) if not draw & used]
        possible = [one for one in fresh if can_play(after, [d for d in fresh if not d & one])]
        lowest_first = [each.id for each in reversed(stage.field.entrants)]

        def cost(drawn, lowest_first=lowest_first):
            bye = [lowest_first.index(other) for one, other in drawn if one == BYE]
            return bye, squared_gaps(stage, drawn)

        draw = stage.draw()
        drawn = pairs(draw) | {(BYE, entry) for entry in draw.byes}
        assert drawn in possible
        assert cost(drawn) == min(map(cost, possible))
        stage.play(draw)


def test_an_awarded_bye_in_a_full_round_robin_of_eleven_leaves_every_round_clean():
    stage = Stage("swiss", 11, rounds=11).set(excused=frozenset({11}))
    stage.finish()

    assert len(stage.met) == 55


def test_a_clean_draw_that_a_greedy_pass_misses_is_found():
    stage = Stage("swiss", 4, rounds=2).set(history=(past((3, 4), byes=[1, 2]),)).score(3, 3, 0, 0)

    assert (3, 4) not in pairs(stage.draw())


@pytest.mark.parametrize("seed", seeds(10))
def test_without_a_clean_draw_there_are_the_fewest_rematches_and_a_warning(seed):
    chance = random.Random(seed)
    met = {*combinations(range(1, 9), 2)} - {*chance.sample([*combinations(range(1, 8), 2)], 5)}
    stage = Stage("swiss", 8, rounds=30).set(history=tuple(past(each) for each in sorted(met)))

    rematches = pairs(stage.draw()) & met

    assert len(rematches) == min(len(draw & met) for draw in every_draw(tuple(range(1, 9))))
    assert {each.entries for each in stage.compromises() if each.code == "rematch"} == rematches


def test_more_rounds_than_opponents_still_seats_everyone():
    stage = Stage("swiss", 4, rounds=6)

    assert [len(draw.tables) for draw in stage.finish()] == [2] * 6
    assert set(stage.met.values()) == {2}


@pytest.mark.parametrize("entries", [3, 7, 13, 21])
def test_nobody_has_a_second_bye_until_everyone_has_had_one(entries):
    byes = [draw.byes[0] for draw in Stage("swiss", entries, rounds=entries + 2).finish()]

    assert len(set(byes[:entries])) == entries
    assert byes[0] == entries


def test_an_entry_that_withdraws_is_never_paired_again():
    stage = Stage("swiss", 8, rounds=5)
    stage.play()
    stage.change(3, active=False)

    for draw in stage.finish():
        assert sorted([*sum(seats(draw), ()), *draw.byes]) == [1, 2, 4, 5, 6, 7, 8]
    assert set(stage.met.values()) == {1}


def test_the_stage_ends_when_one_entry_is_left():
    stage = Stage("swiss", 2, rounds=3)
    stage.play()
    stage.change(1, active=False)

    assert stage.round_count == 1


def test_an_awarded_bye_and_a_late_entry_are_taken_in():
    stage = Stage("swiss", 6, rounds=4).set(excused=frozenset({2}))

    assert stage.play().byes == (6,)
    late = stage.enter_late()
    stage.finish()
    assert sum(late in each for each in stage.met) + stage.byes[late] == 3
    assert set(stage.met.values()) == set(stage.byes.values()) == {1}


@pytest.mark.parametrize("seed", seeds(30))
def test_a_small_field_is_seated_whoever_comes_and_goes(seed):
    chance = random.Random(seed)
    stage = Stage("swiss", chance.randint(3, 11), rounds=8, seed=seed)
    for _round in range(8):
        someone, other = (each.id for each in chance.sample(stage.field.entrants, 2))
        stage.change(someone, active=chance.random() < 0.6)
        stage.set(excused=frozenset({other} if chance.random() < 0.3 else ()))
        here = {each.id for each in stage.field.entrants if each.active} - stage.field.excused

        draw = stage.play()

        assert {*sum(seats(draw), ()), *draw.byes} == here
        assert len(draw.byes) == len(here) % 2


def test_a_couple_is_kept_apart_even_across_a_gap_in_score():
    stage = Stage("swiss", 4, rounds=1).score(2, 2, 0, 0).set(apart=frozenset({(1, 2)}))

    assert (1, 2) not in pairs(stage.draw())


def test_the_season_decides_only_among_equal_scores():
    stage = Stage("swiss", 4, rounds=1).set(memory=SeasonMemory(opponents={(1, 3): 2, (1, 2): 1}))

    assert pairs(stage.draw()) == {(1, 4), (2, 3)}
    assert pairs(stage.score(1, 0, 1, 0).draw()) == {(1, 3), (2, 4)}


def test_entries_take_turns_to_sit_first():
    draws = Stage("swiss", 40, rounds=8).finish()
    first = Counter(table[0] for draw in draws for table in seats(draw))

    assert {first[entry] for entry in range(1, 41)} <= {3, 4, 5}


def test_game_scores_of_any_size_pair_neighbours():
    scores = [Fraction(-(10**9) * (at // 2), 7) - Fraction(1, at + 3) for at in range(20)]
    stage = Stage("swiss", 20, rank_by="score").score(*scores)

    assert pairs(stage.draw()) == {(at, at + 1) for at in range(1, 20, 2)}


@pytest.mark.parametrize("entries", [90, 131])
def test_the_band_costs_no_more_than_the_whole_graph(entries):
    stage = Stage("swiss", entries, rounds=9)
    for _round in range(9):
        pairing = PairingGraph(stage.field)
        edges = pairing.edges(pairing.size)
        best = cheapest_matching(pairing.size, edges)

        assert sum(map(edges.get, pairing.cheapest())) == sum(map(edges.get, best))
        stage.play()


def test_the_band_widens_to_reach_the_only_possible_opponent():
    apart = frozenset((entry, 100) for entry in range(2, 100))

    assert (1, 100) in pairs(Stage("swiss", 100).set(apart=apart).draw())
