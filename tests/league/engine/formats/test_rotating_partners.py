from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from gameplugins.contract import InvalidInput
from league.engine.formats.base import SeasonMemory, TableRules
from league.engine.formats.rotating_partners import RotatingPartners, RotatingPartnersSettings
from tests.league.engine.formats.schedules.drawing import PAIRS, drive, repeats
from tests.support.sweeps import seeds


@pytest.mark.parametrize("players", [4, 5, 8, 9, 12, 13, 16, 17, 20, 21, 24, 25, 29, 37, 41, 49])
def test_everyone_partners_each_other_once_and_opposes_them_twice(players):
    night = drive(players, rounds=players - 1 + players % 2).play()

    pairs = list(combinations(range(1, players + 1), 2))
    assert night.partners == dict.fromkeys(pairs, 1)
    assert night.opponents == dict.fromkeys(pairs, 2)


def test_of_23_players_over_four_rounds_nobody_sits_out_twice_or_meets_twice():
    night = drive(23, 4).play()

    assert sorted(night.byes.values()) == [1] * 12
    assert repeats(night.partners + night.opponents) == 0


@pytest.mark.parametrize(("players", "rounds"), [(6, 6), (7, 7), (10, 7), (14, 8), (302, 5)])
def test_other_sizes_repeat_no_partner_and_share_the_sit_outs(players, rounds):
    night = drive(players, rounds).play()

    assert repeats(night.partners) == 0
    sat_out = [night.byes[player] for player in range(1, players + 1)]
    assert max(sat_out) - min(sat_out) <= 1


@pytest.mark.slow
def test_no_partner_repeats_as_people_come_and_go():
    night = drive(16, 8).play(2)
    night.withdraw(7)
    night.play(2).enter()
    night.play(1, excused=[1]).enter()

    assert repeats(night.play().partners) == 0


def test_a_latecomer_plays_at_once():
    night = drive(13, 4).play(1)
    late = night.enter()

    assert late not in night.draw().byes


@pytest.mark.parametrize("players", [13, 14])
def test_those_who_sat_out_earlier_in_the_season_play(players):
    memory = SeasonMemory(byes=dict.fromkeys(range(1, 8), 1))

    assert min(drive(players, 3, memory=memory).play().byes) >= 8


def test_a_season_of_short_evenings_spreads_the_partners():
    partners, opponents = Counter(), Counter()
    for week in range(4):
        memory = SeasonMemory(dict(partners), dict(opponents))
        night = drive(16, 3, seed=str(week), memory=memory).play()
        assert repeats(night.partners + night.opponents) == 0
        partners += night.partners
        opponents += night.opponents

    assert repeats(partners) <= 8  # of 96


def test_a_couple_never_shares_a_table():
    night = drive(12, 6, apart=frozenset({(1, 2)})).play()

    assert (1, 2) not in night.partners + night.opponents
    assert repeats(night.partners) == 0


def test_three_who_are_left_all_sit_out():
    night = drive(4, 3).play(1)
    night.withdraw(2)

    assert night.draw().byes == (1, 3, 4)


@pytest.mark.parametrize("seed", seeds(25))
def test_whoever_sits_out_has_done_so_no_more_than_anyone_who_plays(seed):
    chance = Random(seed)
    night = drive(chance.randint(4, 18), 5)

    for _ in range(5):
        here = {each.id for each in night.field.entrants if each.active}
        draw, had = night.draw(), night.byes
        playing = here - set(draw.byes)
        assert len(draw.byes) == len(here) % 4
        assert all(had[resting] <= had[other] for resting in draw.byes for other in playing)
        night.record(draw.tables, draw.byes)
        if here and chance.random() < 0.3:
            night.withdraw(chance.choice(sorted(here)))
        if chance.random() < 0.3:
            night.enter()


@pytest.mark.parametrize(
    ("rules", "entries", "reason"),
    [
        (TableRules(range(2, 5)), None, "two against two"),
        (TableRules(range(3, 4), seats_per_side=2), None, "two against two"),
        (PAIRS, 3, "at least four players"),
        (PAIRS, 4097, "at most 4096"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(rules, entries, reason):
    with pytest.raises(InvalidInput, match=reason):
        RotatingPartners().check(RotatingPartnersSettings.parse({}), rules, entries)


@pytest.mark.parametrize("players", [12, 13])
def test_the_schedule_stays_perfect_while_the_seasons_counts_change(players):
    night = drive(players, rounds=players - 1 + players % 2)
    last_week = drive(players, 3, seed="last week").play()

    for _ in range(night.settings.rounds):
        memory = SeasonMemory(
            last_week.partners + night.partners,
            last_week.opponents + night.opponents,
            last_week.byes + night.byes,
        )
        night.field = replace(night.field, memory=memory)
        night.play(1)

    assert set(night.partners.values()) == {1}
    assert set(night.opponents.values()) == {2}
