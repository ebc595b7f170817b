import random
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations, count, permutations, product

import pytest

from league.engine.fixture_lists.base import DivisionInput, LeagueInput, Meeting
from league.engine.fixture_lists.compromises import Booking, list_compromises
from league.engine.fixture_lists.grids import grids
from league.engine.fixture_lists.scheduling import schedule
from league.engine.fixture_lists.seasons import following_name, night_dates
from tests.support.sweeps import sweep

FIRST = date(2026, 9, 3)


def league_of(sizes, *, cycles=2, per_pub=2, seed=0):
    """Every team shares its pub, with a team of any division."""
    numbers = count(1)
    divisions = [DivisionInput([next(numbers) for _ in range(size)], cycles) for size in sizes]
    teams = random.Random(seed).sample(range(1, sum(sizes) + 1), sum(sizes))
    return LeagueInput(divisions, {team: at // per_pub for at, team in enumerate(teams)})


def has_a_run(team, meetings):
    sides = "".join("HA"[each.away == team] for each in sorted(meetings) if team in each[1:])
    return "HHH" in sides or "AAA" in sides


def check_rules(league, lists):
    for division, meetings in zip(league.divisions, lists, strict=True):
        hosted = Counter((each.home, each.away) for each in meetings)
        for one, other in combinations(division.teams, 2):
            assert hosted[one, other] + hosted[other, one] == division.cycles
            assert abs(hosted[one, other] - hosted[other, one]) <= 1
        assert max(Counter((x.night, team) for x in meetings for team in x[1:]).values()) == 1
        assert not any(has_a_run(team, meetings) for team in division.teams)
        assert all(0 <= each.night < league.nights for each in meetings)


def clashes(league, lists):
    held = Counter((league.venue_of.get(x.home), x.night) for each in lists for x in each)
    held.update(league.booked)
    return {at for at, n in held.items() if at[0] is not None and n > league.capacity.get(at[0], 1)}


def listed(league, lists):
    bookings = [
        Booking(number, FIRST + timedelta(x.night), league.venue_of[x.home], x.home, x.away)
        for number, x in enumerate(meeting for each in lists for meeting in each)
    ]
    capacity = {venue: league.capacity.get(venue, 1) for venue in league.venue_of.values()}
    booked = {(venue, FIRST + timedelta(night)): n for (venue, night), n in league.booked.items()}
    found = list_compromises(bookings, capacity, booked)
    return {(each.fixtures[0].venue, (each.fixtures[0].date - FIRST).days) for each in found}


def every_list_of_four(teams):
    """For one cycle: each order of its three rounds, with each fixture either way round."""
    a, b, c, d = teams
    for rounds in permutations([[(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]]):
        planned = [(night, pair) for night, pairs in enumerate(rounds) for pair in pairs]
        for ways in product([1, -1], repeat=len(planned)):
            meetings = [Meeting(n, *pair[::w]) for (n, pair), w in zip(planned, ways, strict=True)]
            if not any(has_a_run(team, meetings) for team in teams):
                yield meetings


@pytest.mark.parametrize("cycles", [1, 2, 3, 4])
def test_every_grid_keeps_the_rules(cycles):
    for size in range(2, 17):
        for grid in grids(size, cycles):
            meetings = [Meeting(night, *pair) for night, pairs in enumerate(grid) for pair in pairs]

            check_rules(LeagueInput([DivisionInput(range(size), cycles)]), [meetings])


@pytest.mark.parametrize("case", sweep(range(60)))
def test_pubs_of_two_teams_never_clash(case):
    chance = random.Random(case)
    sizes = [chance.randint(4, 16) for _ in range(chance.randint(1, 6))]
    league = league_of(sizes, cycles=chance.choice([1, 2, 2, 2, 3, 4]), seed=case)

    lists = schedule(league)

    check_rules(league, lists)
    assert clashes(league, lists) == listed(league, lists) == set()


@pytest.mark.parametrize("case", sweep(range(30)))
def test_a_clash_is_left_only_where_no_list_avoids_it_and_is_then_listed(case):
    chance = random.Random(case)
    league = league_of([4, 4][: 1 + case % 2], cycles=1, seed=case)
    taken = [(chance.randrange(2), chance.randrange(3)) for _ in range(chance.randint(0, 2))]
    league = replace(league, booked=dict.fromkeys(taken, 1))
    fitting = [
        [each for each in every_list_of_four(division.teams) if not clashes(league, [each])]
        for division in league.divisions
    ]
    can_be_had = any(not clashes(league, lists) for lists in product(*fitting))

    lists = schedule(league)

    check_rules(league, lists)
    assert (not clashes(league, lists)) == can_be_had
    assert listed(league, lists) == clashes(league, lists)


def test_a_pub_with_too_many_teams_clashes_no_more_than_it_must():
    league = replace(league_of([6]), venue_of={1: 0, 2: 0, 3: 0, 4: 1, 5: 2, 6: 3})

    lists = schedule(league)

    check_rules(league, lists)
    assert len(listed(league, lists)) <= 3 * 5 - 10


def test_a_pub_with_room_for_two_fixtures_holds_four_teams():
    league = replace(league_of([10, 9, 8], per_pub=4), capacity=dict.fromkeys(range(7), 2))

    assert not clashes(league, schedule(league))


def test_a_smaller_division_that_shares_no_pub_plays_from_the_first_night_without_gaps():
    _large, small = schedule(league_of([8, 4], per_pub=1))

    assert {each.night for each in small} == set(range(6))


def test_the_same_seed_gives_the_same_list_and_another_seed_another():
    league = league_of([8, 7])

    assert schedule(league) == schedule(league) != schedule(replace(league, seed="again"))


def test_nights_pass_over_skipped_dates():
    nights = night_dates(FIRST, 7, {date(2026, 9, 10), date(2026, 9, 11)}, 3)

    assert [each.day for each in nights] == [3, 17, 24]


@pytest.mark.parametrize(
    ("name", "following"),
    [("Winter 2026/27", "Winter 2027/28"), ("2026–2027", "2027–2028"), ("Top 16", "Top 16")],
)
def test_the_next_season_has_the_next_years_in_its_name(name, following):
    assert following_name(name) == following
