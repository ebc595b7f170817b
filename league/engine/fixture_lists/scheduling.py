"""Drafting the list."""

from league.engine.fixture_lists.base import LeagueInput, Meeting
from league.engine.fixture_lists.grids import grids


def schedule(league: LeagueInput) -> list[list[Meeting]]:
    """Each division's meetings, in order of night."""
    return [
        [
            Meeting(night, division.teams[home], division.teams[away])
            for night, pairs in enumerate(grids(len(division.teams), division.cycles)[0])
            for home, away in pairs
        ]
        for division in league.divisions
    ]
