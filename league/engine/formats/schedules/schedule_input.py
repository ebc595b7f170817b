"""What a schedule depends on, as one hashable value. The standings are no part of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from league.engine.formats.base import DrawInput, Pair, TableRules
from league.engine.formats.tables import table_sizes

MAX_ROUNDS = 100

Seats = tuple[int, ...]  # one table; with partners, the first two play the last two
Round = tuple[Seats, ...]
Schedule = tuple[Round, ...]
PairCounts = tuple[tuple[int, int, int], ...]


@dataclass(frozen=True, slots=True)
class ScheduleInput:
    players: tuple[int, ...]  # who is still here, in seed order
    table_size: int
    partnered: bool
    rules: TableRules
    rounds: int
    seed: str
    played: Schedule
    sat_out: tuple[tuple[int, ...], ...]  # for each round played
    excused: frozenset[int]  # from the next round only
    apart: frozenset[Pair]
    season_partners: PairCounts
    season_opponents: PairCounts
    season_byes: tuple[tuple[int, int], ...]

    @classmethod
    def of(
        cls, field: DrawInput, rounds: int, table_size: int, *, partnered: bool
    ) -> "ScheduleInput":
        by_seed = sorted(field.entrants, key=lambda entrant: (entrant.seed, entrant.id))
        players = tuple(entrant.id for entrant in by_seed if entrant.active)
        here = frozenset(players)
        return cls(
            players=players,
            table_size=table_size,
            partnered=partnered,
            rules=field.rules,
            rounds=max(rounds, len(field.history) + 1),
            seed=field.seed,
            played=tuple(tuple(sum(sides, ()) for sides in past.tables) for past in field.history),
            sat_out=tuple(past.byes for past in field.history),
            excused=field.excused & here,
            apart=frozenset(pair for pair in field.apart if here.issuperset(pair)),
            season_partners=_among(here, field.memory.partners),
            season_opponents=_among(here, field.memory.opponents),
            season_byes=tuple(sorted(field.memory.byes.items())),
        )

    def sizes(self, people: int) -> tuple[int, ...]:
        if self.partnered:
            return (4,) * (people // 4)
        return table_sizes(people, self.table_size, self.rules.sides)

    def attendance(self, number: int) -> set[int]:
        """Who was there in a round already played, counted from 0."""
        return seated(self.played[number]).union(self.sat_out[number])

    def sitting_out(self, tables: Round) -> tuple[int, ...]:
        busy = seated(tables) | self.excused
        return tuple(player for player in self.players if player not in busy)

    def chance(self, purpose: str) -> Random:
        return Random(f"{self.seed}/{purpose}")


def seated(tables: Round) -> set[int]:
    return {player for seats in tables for player in seats}


def ignoring_order(seats: Seats, *, partnered: bool) -> frozenset[frozenset[int]]:
    """Equal for two tables that make the same match."""
    cut = 2 if partnered else 0
    return frozenset({frozenset(seats[:cut]), frozenset(seats[cut:])})


def _among(players: frozenset[int], counts: Mapping[Pair, int]) -> PairCounts:
    return tuple((*pair, count) for pair, count in counts.items() if players.issuperset(pair))
