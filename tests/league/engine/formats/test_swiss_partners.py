from functools import cache
from itertools import chain, combinations

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats.base import SeasonMemory, TableRules
from league.engine.formats.swiss_lookahead import perfect_matchings
from league.engine.formats.tables import partnerships
from tests.league.engine.formats.stage import ANY_TABLE, Stage, pairs
from tests.support.sweeps import seeds, sweep

PAIRS = TableRules(range(2, 3), 2)


def drawn(players, seed=0, **settings):
    stage = Stage("swiss", players, rules=PAIRS, seed=seed, partners="drawn", **settings)
    return stage.set(seed=str(seed))


def repeats(stage):
    return sum(times - 1 for times in partnerships(stage.field).values())


def can_be_finished(stage):
    """By trying everything: no partner twice, and nobody sits out twice."""
    players = sorted(each.id for each in stage.field.entrants if each.active)

    @cache
    def lasts(used, rested, rounds):
        if not rounds:
            return True
        for resting in combinations(set(players) - rested, len(players) % 4):
            playing = [each for each in players if each not in resting]
            free = [
                (one, other)
                for one, other in combinations(range(len(playing)), 2)
                if (playing[one], playing[other]) not in used
            ]
            for draw in perfect_matchings(len(playing), free):
                taken = {(playing[one], playing[other]) for one, other in draw}
                if lasts(used | taken, rested | set(resting), rounds - 1):
                    return True
        return False

    rounds = stage.round_count - len(stage.field.history)
    return lasts(frozenset(partnerships(stage.field)), frozenset(stage.byes), rounds)


@pytest.mark.parametrize(
    ("players", "rounds"),
    sweep(
        [(4, 3), (5, 5), (6, 7), (7, 10), (8, 7), (9, 9), (10, 11), (12, 11), (13, 13), (16, 15)],
        quick=lambda players, rounds: players in (5, 8),
    ),
)
def test_no_partner_repeats_in_as_many_rounds_as_the_field_has_pairs_for(players, rounds):
    for seed in range(3):
        stage = drawn(players, seed, rounds=rounds)
        stage.finish()

        byes = [stage.byes[each.id] for each in stage.field.entrants]
        assert (repeats(stage), max(byes) - min(byes) <= 1) == (0, True)


@pytest.mark.parametrize("seed", seeds(150, quick=10))
def test_after_comings_and_goings_the_draw_does_as_well_as_trying_everything(seed):
    stage = drawn(5 + seed % 5, seed, rounds=3 + seed // 5 % 4)
    for _round in range(1 + seed % 2):
        stage.play()
    if seed % 3:
        stage.change(1, active=False)
    if seed % 3 != 1:
        stage.enter_late()
    is_possible = can_be_finished(stage)

    stage.finish()

    assert (repeats(stage) == 0 and max(stage.byes.values(), default=0) <= 1) == is_possible


def test_the_lowest_who_have_not_yet_sat_out_do_so_and_pairs_meet_by_combined_points():
    stage = drawn(23, rounds=6)
    for _round in range(6):
        points = {each.id: each.points for each in stage.field.entrants}
        due = [entry for entry in points if not stage.byes[entry]][-3:]

        draw = stage.play()

        assert sorted(draw.byes) == sorted(due)
        combined = [sorted(points[a] + points[b] for a, b in table)[::-1] for table in draw.tables]
        assert [*chain(*combined)] == sorted(chain(*combined), reverse=True)
    assert repeats(stage) == 0


def test_a_latecomer_plays_unless_someone_would_sit_out_twice():
    stage = drawn(6, rounds=4)
    stage.play()
    stage.enter_late()
    assert 7 not in stage.play().byes

    stage = drawn(6, rounds=4)
    for _round in range(3):
        stage.play()
    stage.enter_late()
    assert 7 in stage.draw().byes


def test_the_lot_is_the_same_for_one_seed_and_differs_for_another():
    assert drawn(16).draw() == drawn(16).draw() != drawn(16, seed=1).draw()


def test_those_kept_apart_share_no_table_and_the_seasons_partners_are_avoided():
    usual = drawn(12).draw().tables
    stage = drawn(12).set(
        apart=frozenset({tuple(sorted(usual[0][0]))}),
        memory=SeasonMemory(partners={tuple(sorted(usual[1][0])): 1}),
    )

    assert not pairs(stage.draw()) & stage.field.apart
    assert set(usual[1][0]) not in [set(side) for side in chain(*stage.draw().tables)]


def test_more_rounds_than_partners_repeat_as_late_as_can_be_and_say_so():
    stage = drawn(4, rounds=4)
    for _round in range(3):
        assert stage.compromises() == ()
        stage.play()

    assert [each.code for each in stage.compromises()] == ["repeated_partner"] * 2


def test_an_excused_player_is_not_seated_and_three_players_end_the_stage():
    stage = drawn(5, rounds=3).set(excused=frozenset({2}))
    assert stage.play().byes == ()

    stage.change(1, active=False)
    stage.change(2, active=False)
    assert stage.round_count == 1


@pytest.mark.parametrize(
    ("rules", "players", "message"), [(ANY_TABLE, 8, "two against two"), (PAIRS, 3, "four players")]
)
def test_it_takes_a_game_of_pairs_and_four_players(rules, players, message):
    stage = drawn(players)
    with pytest.raises(InvalidInput, match=message):
        stage.format.check(stage.settings, rules, players)
