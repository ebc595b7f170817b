"""Giving each team a place in its division's grid, and each round a night, so that few clash.

Rounds stay whole. A clashing team swaps places, which may pass the clash to another team, until it
reaches one that has room. A smaller division also moves its rounds among its free nights.
"""

import random
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from league.engine.fixture_lists.base import DivisionInput, LeagueInput, Meeting
from league.engine.fixture_lists.grids import Grid, grids
from league.engine.fixture_lists.venues import Venues

STEPS = 20  # for each team that shares, so that the time grows only with the league
CLASHING_VENUE = 1000  # clearing one venue beats easing several
RETIMING = 0.1  # as a share of the steps


@dataclass(frozen=True)
class Timetable:
    grid: Grid
    nights: Sequence[int]  # of its rounds

    @cached_property
    def homes(self) -> Mapping[int, int]:
        """The nights on which each place is at home."""
        homes = {place: 0 for pairs in self.grid for pair in pairs for place in pair}
        for night, pairs in zip(self.nights, self.grid, strict=True):
            for home, _away in pairs:
                homes[home] |= 1 << night
        return homes


@dataclass(frozen=True)
class Placing:
    timetable: Timetable
    teams: Sequence[int]  # by place

    def meetings(self) -> list[Meeting]:
        return [
            Meeting(night, self.teams[home], self.teams[away])
            for night, pairs in zip(self.timetable.nights, self.timetable.grid, strict=True)
            for home, away in pairs
        ]


def place_teams(league: LeagueInput, venues: Venues, chance: random.Random) -> list[list[Meeting]]:
    return [placing.meetings() for placing in _Search(league, venues, chance).run()]


class _Search:
    def __init__(self, league: LeagueInput, venues: Venues, chance: random.Random) -> None:
        self.league, self.venues, self.chance = league, venues, chance
        self.nights = league.nights
        self.level_of = {
            team: level for level, each in enumerate(league.divisions) for team in each.teams
        }
        self.placings = [self._first_placing(each) for each in league.divisions]
        self.homes = {
            team: placing.timetable.homes[place]
            for placing in self.placings
            for place, team in enumerate(placing.teams)
        }
        self.clashing: dict[int, int] = {}  # venues, with their clashes
        self._count(venues.teams)

    def run(self) -> list[Placing]:
        best, fewest = self.placings.copy(), sum(self.clashing.values())
        for _step in range(STEPS * len(self.venues.of)):
            if not self.clashing:
                break
            venue = self.chance.choice(list(self.clashing))
            team = self.chance.choice(self.venues.teams[venue])
            if self.chance.random() < RETIMING:
                self._retime(self.level_of[team])
            else:
                self._swap(team)
            if (clashes := sum(self.clashing.values())) < fewest:
                best, fewest = self.placings.copy(), clashes
        return best

    def _first_placing(self, division: DivisionInput) -> Placing:
        grid = grids(len(division.teams), division.cycles)[0]
        teams = self.chance.sample(division.teams, len(division.teams))
        return Placing(Timetable(grid, range(len(grid))), teams)

    def _swap(self, team: int) -> None:
        level = self.level_of[team]
        placing = self.placings[level]
        others = [each for each in placing.teams if each != team]
        self.chance.shuffle(others)
        other = min(others, key=lambda each: self._price_of_swap(team, each))
        swapped = [{team: other, other: team}.get(each, each) for each in placing.teams]
        self.placings[level] = replace(placing, teams=swapped)
        self.homes[team], self.homes[other] = self.homes[other], self.homes[team]
        self._count(self.venues.used_by([team, other]))

    def _price_of_swap(self, team: int, other: int) -> int:
        homes, change = self.homes, 0
        touched = self.venues.used_by([team, other])
        if len(touched) == 1 and other in self.venues.of:
            return 2 * CLASHING_VENUE  # two of one venue: it would change nothing
        homes[team], homes[other] = homes[other], homes[team]
        for venue in touched:
            change += _price(self.venues.clashes(venue, homes)) - _price(
                self.clashing.get(venue, 0)
            )
        homes[team], homes[other] = homes[other], homes[team]
        return change

    def _retime(self, level: int) -> None:
        before, division = self.placings[level], self.league.divisions[level]
        price = sum(map(_price, self.clashing.values()))
        another = self.chance.choice(grids(len(division.teams), division.cycles))
        grid = self.chance.choice([before.timetable.grid, another])
        timetable = Timetable(grid, self._best_nights(grid, before.teams))
        self._take(level, replace(before, timetable=timetable))
        if sum(map(_price, self.clashing.values())) > price:
            self._take(level, before)

    def _best_nights(self, grid: Grid, teams: Sequence[int]) -> Sequence[int]:
        """For the rounds in their order, with the fewest clashes, and then as early as can be."""
        outside = ChainMap(dict.fromkeys(teams, 0), self.homes)
        full = [self.venues.full_nights(team, outside) for team in teams]
        spare = self.nights - len(grid)
        # By how many nights have been left free so far: the clashes, and the nights taken.
        best: list[tuple[int, tuple[int, ...]]] = [(0, ())] * (spare + 1)
        for number, pairs in enumerate(grid):
            for gap in range(spare + 1):
                night = number + gap
                clashes = sum(full[home] >> night & 1 for home, _away in pairs)
                taken = (best[gap][0] + clashes, (*best[gap][1], night))
                best[gap] = min(best[gap - 1], taken) if gap else taken
        return best[spare][1]

    def _take(self, level: int, placing: Placing) -> None:
        self.placings[level] = placing
        for place, team in enumerate(placing.teams):
            self.homes[team] = placing.timetable.homes[place]
        self._count(self.venues.used_by(placing.teams))

    def _count(self, venues: Iterable[int]) -> None:
        for venue in venues:
            self.clashing[venue] = self.venues.clashes(venue, self.homes)
            if not self.clashing[venue]:
                del self.clashing[venue]


def _price(clashes: int) -> int:
    return CLASHING_VENUE + clashes if clashes else 0
