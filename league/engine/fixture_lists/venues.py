"""Counting clashes quickly. A set of nights is a number, with a bit for each night."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from league.engine.fixture_lists.base import LeagueInput


def as_bits(nights: Iterable[int]) -> int:
    return sum(1 << night for night in nights)


class Venues:
    """Those that could ever be asked to hold too many fixtures."""

    def __init__(self, league: LeagueInput) -> None:
        tenants = defaultdict(list)
        fewest_homes = {}
        for division in league.divisions:
            for team in division.teams:
                fewest_homes[team] = division.cycles * (len(division.teams) - 1) // 2
                if team in league.venue_of:
                    tenants[league.venue_of[team]].append(team)
        self.teams: dict[int, list[int]] = {}
        self.unavoidable: dict[int, int] = {}  # clashes, since there are too few nights
        self._tables: dict[int, list[int]] = {}  # the nights on which each is free
        for venue, teams in tenants.items():
            room = [min(each, len(teams)) for each in league.room(venue)]
            if min(room) < len(teams):
                self.teams[venue] = teams
                needed = sum(fewest_homes[team] for team in teams)
                self.unavoidable[venue] = max(0, needed - sum(room))
                self._tables[venue] = [
                    as_bits(night for night, free in enumerate(room) if free > table)
                    for table in range(max(room))
                ]
        self.of = {team: venue for venue, teams in self.teams.items() for team in teams}

    def used_by(self, teams: Iterable[int]) -> list[int]:
        return list(dict.fromkeys(self.of[team] for team in teams if team in self.of))

    def clashes(self, venue: int, homes: Mapping[int, int]) -> int:
        """How many more fixtures it can't hold than is unavoidable."""
        return self._seat(venue, homes)[0] - self.unavoidable[venue]

    def full_nights(self, team: int, homes: Mapping[int, int]) -> int:
        """Those on which the other teams of its venue leave it no room."""
        if team not in self.of:
            return 0
        free = 0
        for table in self._seat(self.of[team], homes, but=team)[1]:
            free |= table
        return ~free

    def _seat(
        self, venue: int, homes: Mapping[int, int], but: int | None = None
    ) -> tuple[int, list[int]]:
        tables, left_over = self._tables[venue].copy(), 0
        for team in self.teams[venue]:
            wanted = 0 if team == but else homes[team]
            for index, free in enumerate(tables):
                tables[index], wanted = free & ~wanted, wanted & ~free
            left_over += wanted.bit_count()
        return left_over, tables
