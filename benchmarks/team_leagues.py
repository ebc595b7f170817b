"""A league of ten times the divisions must take at most twelve times as long to schedule.

    python -m benchmarks.team_leagues [--divisions N] [--repeats N]

Every team shares its pub with one other, drawn by lot. The large league is timed as ten districts
that keep to their own pubs, and also with pubs shared across all of it, which is a harder problem
for each division. The queries of a table and of a card's save must be the same at any size.
"""

import argparse
import random
import sys
from datetime import date
from functools import partial
from itertools import count, cycle, islice
from typing import Any
from uuid import uuid4

from benchmarks.scratch_site import scratch_site
from benchmarks.timing import exit_status, is_at_most, print_growth, seconds
from league.engine.fixture_lists.base import DivisionInput, LeagueInput
from league.engine.fixture_lists.scheduling import schedule

SIZES = (16, 14, 13, 12, 9, 8)
MOST_GROWTH = 12
CARD = [{"name": "Singles", "count": 2}]


def shared_pubs(sizes: list[int], *seeds: int) -> LeagueInput:
    """A district with divisions of these sizes for each seed."""
    numbers, each = count(), sum(sizes)
    divisions = [DivisionInput(list(islice(numbers, size))) for size in sizes * len(seeds)]
    teams = [
        district * each + team
        for district, seed in enumerate(seeds)
        for team in random.Random(seed).sample(range(each), each)
    ]
    return LeagueInput(divisions, {team: place // 2 for place, team in enumerate(teams)})


def prepared(given: LeagueInput, squad: int = 0) -> Any:
    """Adds a club with these teams, and returns the call that drafts its league."""
    from league.models import SquadMember, Team, Venue
    from league.queries.access import SYSTEM
    from league.services.clubs import create_club
    from league.services.leagues.checks import DivisionPlan
    from league.services.leagues.leagues import create_league
    from league.services.players import PlayerDetails, add_players

    club, numbers = create_club("League", slug=uuid4().hex, by=SYSTEM), sorted(given.venue_of)
    pubs = Venue.objects.bulk_create(Venue(club=club, name=f"Pub {n}") for n in numbers)
    teams = Team.objects.bulk_create(
        Team(club=club, name=f"Team {n}", venue=pubs[given.venue_of[n]]) for n in numbers
    )
    if squad:
        people = [PlayerDetails(f"Player {n}") for n in range(squad * len(teams))]
        players = add_players(club, people, by=SYSTEM)
        SquadMember.objects.bulk_create(
            SquadMember(team=team, player=player) for team, player in zip(cycle(teams), players)
        )
    divisions = [
        DivisionPlan(f"Division {level}", [teams[n].pk for n in each.teams])
        for level, each in enumerate(given.divisions, start=1)
    ]
    return partial(
        create_league,
        club,
        name="League",
        game="points",
        settings={"card": CARD},
        first_date=date(2026, 9, 3),
        divisions=divisions,
        by=SYSTEM,
    )


def count_queries(sizes: list[int]) -> tuple[int, int]:
    """Of the top division's table, and of saving a card, after the first night."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    from league.engine.fixtures import CardLine
    from league.models import Fixture
    from league.queries.access import SYSTEM
    from league.queries.fixtures.cards import entries_at
    from league.queries.leagues.tables import division_table
    from league.queries.matches import fresh_match
    from league.services.fixtures.cards import Card, report_card
    from league.services.leagues.drafting import publish_league

    league = prepared(shared_pubs(sizes, 0), squad=2)()
    publish_league(league, by=SYSTEM)
    top = Fixture.objects.filter(match__tournament__division=league.divisions.first())
    for fixture in list(top.filter(match__round__number=1)):
        match = fresh_match(fixture.pk)
        home, away = (entry.club_team.squad.all() for entry in entries_at(match))
        games = [
            CardLine(players=((one.player_id,), (other.player_id,)), winner=0)
            for one, other in zip(home, away, strict=True)
        ]
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as saving:
            report_card(match, Card(games=games), version=match.version, by=SYSTEM)
    with CaptureQueriesContext(connection) as reading:
        division_table(league.divisions.first())
    return len(reading), len(saving)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--divisions", type=int, default=6, help="of the smaller (default: 6)")
    parser.add_argument("--repeats", type=int, default=3, help="(default: 3)")
    asked = parser.parse_args()
    sizes = list(islice(cycle(SIZES), asked.divisions))
    districts, mixed, whole = [], [], []
    with scratch_site():
        for repeat in range(asked.repeats):
            # One small league may be lucky, so ten of them are set against one large one.
            seeds = range(10 * repeat, 10 * repeat + 10)
            small = [shared_pubs(sizes, seed) for seed in seeds]
            large = shared_pubs(10 * sizes, repeat)
            quick = sum(seconds(partial(schedule, each)) for each in small) / 10
            districts.append((quick, seconds(partial(schedule, shared_pubs(sizes, *seeds)))))
            mixed.append((quick, seconds(partial(schedule, large))))
            quick = sum(seconds(prepared(each)) for each in small) / 10
            whole.append((quick, seconds(prepared(large))))
        print(f"{'Divisions':40}{len(sizes):10}{10 * len(sizes):10}   ratio")
        met = [
            is_at_most(print_growth("The search, in districts", districts), MOST_GROWTH),
            is_at_most(print_growth("Search and saving, pubs shared all over", whole), MOST_GROWTH),
        ]
        print_growth("The search alone, pubs shared all over", mixed)
        few, many = count_queries([4, 4]), count_queries([16] * 6)
    print(f"{'Queries':40}{'8 teams':>10}{'96 teams':>10}")
    for index, label in enumerate(["A division's table", "Saving a card"]):
        print(f"{label:40}{few[index]:10}{many[index]:10}")
    return exit_status([*met, few == many])


if __name__ == "__main__":
    sys.exit(main())
