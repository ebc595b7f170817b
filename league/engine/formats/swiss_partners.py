"""A Swiss round with drawn partners: who sits out, who plays with whom, and which pairs meet."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from league.engine.formats.banded_matching import band_edges, cheapest_in_band
from league.engine.formats.base import Draw, DrawInput, Entrant, Pair, Table
from league.engine.formats.partner_lookahead import UnusedPartners
from league.engine.formats.swiss_costs import MOST_REMEMBERED, score_levels
from league.engine.formats.tables import (
    TWO_PAIRS,
    meetings,
    opponents_at,
    pair,
    partnerships,
    present,
    teams_to_part,
    turn_to_sit_out,
)

CHANCES = 1000  # the lots that choose between partners who are otherwise as good as each other


def draw_partners(field: DrawInput, rounds_after: int) -> Draw:
    chance = random.Random(f"{field.seed}:partners:{len(field.history)}")
    queue = _queue_to_sit_out(field)
    pairs = _by_lot(field, queue[len(queue) % TWO_PAIRS :], chance)
    pairs = UnusedPartners(field, queue, chance).farsighted(pairs, rounds_after)
    playing = {entry for each in pairs for entry in each}
    return Draw(_tables(field, pairs), tuple(each for each in queue if each not in playing))


def _queue_to_sit_out(field: DrawInput) -> list[int]:
    """Fewest byes first, then the lowest. A latecomer is spared, but never at a second's cost."""
    turns = turn_to_sit_out(field)
    in_season = {} if field.history else field.memory.byes  # at first, nobody is lowest

    def turn(entry: int) -> tuple[int, bool, int]:
        has_yet_to_play, byes, _rounds = turns[entry]
        return byes, has_yet_to_play, in_season.get(entry, 0)

    return sorted((each.id for each in reversed(present(field))), key=turn)


def _by_lot(field: DrawInput, players: Sequence[int], chance: random.Random) -> list[Pair]:
    """Avoids earlier partners, then those to be kept apart, then partners of the season."""
    line = chance.sample(sorted(players), len(players))
    before, count = partnerships(field), len(line) // 2
    season = CHANCES * count + 1
    apart = season * (MOST_REMEMBERED * count + 1)
    repeat = apart * (count + 1)

    def cost(one: int, other: int) -> int:
        both = pair(line[one], line[other])
        return (
            repeat * before[both]
            + apart * (both in field.apart)
            + season * min(field.memory.partners.get(both, 0), MOST_REMEMBERED)
            + int(chance.random() * CHANCES)
        )

    found = cheapest_in_band(len(line), partial(band_edges, len(line), cost, apart), apart)
    return [pair(line[one], line[other]) for one, other in found]


def _tables(field: DrawInput, pairs: Sequence[Pair]) -> tuple[Table, ...]:
    """Pairs meet their neighbours by combined points, and among equals those they met least."""
    rank = {each.id: index for index, each in enumerate(field.entrants)}

    def combined(partners: Pair) -> Entrant:
        one, other = (field.entrants[rank[entry]] for entry in partners)
        return replace(one, points=one.points + other.points)

    level = score_levels([combined(each) for each in pairs])
    line = sorted(pairs, key=lambda each: (-level[each[0]], rank[each[0]] + rank[each[1]], each))
    met, teams, count = meetings(field), teams_to_part(field), len(line) // 2
    rematch = len(line) * count + 1
    gap = rematch * (TWO_PAIRS * len(field.history) * count + 1)
    team = gap * (max(level.values(), default=0) ** 2 * count + 1)
    apart = team * (TWO_PAIRS * count + 1)

    def cost(one: int, other: int) -> int:
        total = gap * (level[line[one][0]] - level[line[other][0]]) ** 2 + other - one
        for first, second in opponents_at((line[one], line[other])):
            total += (
                apart * ((first, second) in field.apart)
                + team * (first in teams and teams[first] == teams.get(second))
                + rematch * met[first, second]
            )
        return total

    found = cheapest_in_band(len(line), partial(band_edges, len(line), cost, team), team)
    found.sort(key=lambda table: -sum(level[line[place][0]] for place in table))
    started = Counter(table[0][0] for past in field.history for table in past.tables)
    return tuple(_in_turn((line[one], line[other]), started) for one, other in found)


def _in_turn(table: Table, started: Counter[int]) -> Table:
    """Whoever has had the first seat least often takes it."""
    sides = [tuple(sorted(side, key=started.__getitem__)) for side in table]
    return tuple(sorted(sides, key=lambda side: started[side[0]]))
