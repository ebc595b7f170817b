"""Drafting the list: whole rounds where that is enough, and then single fixtures."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from league.engine.fixture_lists.base import LeagueInput, Meeting
from league.engine.fixture_lists.mending import mend
from league.engine.fixture_lists.placing import place_teams
from league.engine.fixture_lists.venues import Venues

ATTEMPTS = 6
WITHIN_REACH = 3  # clashes. With more left, another attempt would hardly clear them


def schedule(league: LeagueInput) -> list[list[Meeting]]:
    """Each division's meetings, in order of night. Only a venue's capacity ever gives way."""
    chance, nights = random.Random(league.seed), league.nights
    lists: dict[int, list[Meeting]] = {}
    for levels in _sharing_venues(league):
        divisions = [league.divisions[level] for level in levels]
        together = replace(league, divisions=divisions, least_nights=nights)
        lists.update(zip(levels, _best_of_attempts(together, chance), strict=True))
    return [lists[level] for level in sorted(lists)]


def _sharing_venues(league: LeagueInput) -> Iterator[list[int]]:
    """Groups of divisions. No group has a venue in common with another."""
    venues = [
        [league.venue_of[team] for team in division.teams if team in league.venue_of]
        for division in league.divisions
    ]
    levels_at = defaultdict(list)
    for level, own in enumerate(venues):
        for venue in own:
            levels_at[venue].append(level)
    left = set(range(len(venues)))
    while left:
        group = [min(left)]
        left.remove(group[0])
        for level in group:
            linked = left.intersection(each for venue in venues[level] for each in levels_at[venue])
            group += sorted(linked)
            left -= linked
        yield group


def _best_of_attempts(league: LeagueInput, chance: random.Random) -> list[list[Meeting]]:
    venues, found = Venues(league), []
    for _attempt in range(ATTEMPTS):
        clashes, lists = mend(league, venues, place_teams(league, venues, chance), chance)
        found.append((clashes, lists))
        if not 0 < clashes <= WITHIN_REACH:
            break
    return min(found, key=lambda each: each[0])[1]
