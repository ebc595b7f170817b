"""Squads, captains' links, and a team's calendar."""
