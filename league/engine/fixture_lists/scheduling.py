"""Drafting the list: whole rounds where that is enough, and then single fixtures."""

import random

from league.engine.fixture_lists.base import LeagueInput, Meeting
from league.engine.fixture_lists.mending import mend
from league.engine.fixture_lists.placing import place_teams
from league.engine.fixture_lists.venues import Venues

ATTEMPTS = 6
WITHIN_REACH = 3  # clashes. With more left, another attempt would hardly clear them


def schedule(league: LeagueInput) -> list[list[Meeting]]:
    """Each division's meetings, in order of night. Only a venue's capacity ever gives way."""
    venues, chance = Venues(league), random.Random(league.seed)
    found = []
    for _attempt in range(ATTEMPTS):
        clashes, lists = mend(league, venues, place_teams(league, venues, chance), chance)
        found.append((clashes, lists))
        if not 0 < clashes <= WITHIN_REACH:
            break
    return min(found, key=lambda each: each[0])[1]
