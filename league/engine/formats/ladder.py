"""Whoever is present plays someone near them on the season's ladder, as in the Keizer system."""

from dataclasses import replace

import pydantic

from gameplugins.contract import N_
from league.engine.formats.base import Draw, DrawInput, RoundFormat, TableRules
from league.engine.formats.tables import (
    cheapest_matching,
    check_entries,
    check_table_size,
    choose_byes,
    meetings,
    pair,
    present,
    table_of,
)
from league.engine.settings import StageSettings

NEIGHBOURS = 24  # rungs further apart than this are never paired


class LadderSettings(StageSettings):
    rounds: int = pydantic.Field(
        1,
        ge=1,
        le=20,
        title=N_("Rounds"),
        description=N_("All of them are paired by the ladder as it stood before the session."),
    )
    rematch_after: int = pydantic.Field(
        3,
        ge=0,
        le=100,
        title=N_("Sessions before a rematch"),
        description=N_("Opponents from this many sessions back are avoided where possible."),
    )


class Ladder(RoundFormat[LadderSettings]):
    key = "ladder"
    name = N_("Ladder")
    description = N_("Neighbours in the season's table meet, unless they have met lately.")
    settings_type = LadderSettings
    rounds_for_a_title = 2  # after one, half of the room is level; it only feeds the season

    def check(self, settings: LadderSettings, rules: TableRules, entries: int | None) -> None:
        check_table_size(2, rules, "format")
        check_entries(entries, rules, settings.advance)

    def round_count(self, settings: LadderSettings, field: DrawInput) -> int:
        return settings.rounds

    def draw(self, settings: LadderSettings, field: DrawInput) -> Draw:
        """Those who are not on the ladder yet follow in seed order."""
        rungs = field.memory.ladder
        here = sorted(present(field), key=lambda e: (e.id not in rungs, rungs.get(e.id), e.seed))
        byes = choose_byes(replace(field, entrants=tuple(here)), len(here) % 2)
        order = [each.id for each in here if each.id not in byes]

        met = meetings(field)
        lately = NEIGHBOURS**2 * len(order) + 1  # outweighs any sum of distances
        apart = lately * (len(order) + sum(field.memory.opponents.values()) + 1)
        costs = {}
        for high, one in enumerate(order):
            for low, other in enumerate(order[high + 1 : high + 1 + NEIGHBOURS], start=high + 1):
                both = pair(one, other)
                costs[high, low] = (
                    apart * (len(order) * met[both] + (both in field.apart))
                    + lately * field.memory.opponents.get(both, 0)
                    + (low - high) ** 2
                )
        pairs = cheapest_matching(len(order), costs)
        return Draw(tuple(table_of((order[high], order[low])) for high, low in pairs), byes)
