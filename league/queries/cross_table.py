"""Everyone's result against everyone else in a round robin."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from league.engine.formats.round_robin import RoundRobin
from league.engine.records import Result, SideResult
from league.engine.stored_results import place_in_words
from league.models import Stage, Tournament
from league.queries.stage_records import stage_records
from league.queries.standings import StandingsLine, standings_of

LARGEST_GROUP = 40


@dataclass(frozen=True, slots=True)
class CrossResult:
    match: int
    ours: SideResult
    theirs: SideResult

    @property
    def outcome(self) -> str:
        if self.ours.forfeited or self.ours.place > self.theirs.place:
            return "lost"
        return "won" if self.ours.place < self.theirs.place else "level"

    @property
    def in_words(self) -> str:
        return place_in_words(self.ours.place, (self.ours.place, self.theirs.place))


@dataclass(frozen=True, slots=True)
class CrossRow:
    line: StandingsLine
    cells: list[list[CrossResult] | None]  # in the order of the rows; None against itself


@dataclass(frozen=True, slots=True)
class CrossTable:
    group: int
    rows: list[CrossRow]  # none for a group of more than `LARGEST_GROUP`


def has_cross_table(stage: Stage) -> bool:
    return isinstance(stage.engine, RoundRobin)


def cross_tables(tournament: Tournament, stage: Stage, groups: Sequence[int]) -> list[CrossTable]:
    """For these groups, each in the order of its standings."""
    lines, records = standings_of(tournament, stage), stage_records(stage)
    return [
        CrossTable(group, _rows([e for e in lines if e.group == group], records[group].results))
        for group in groups
    ]


def _rows(lines: list[StandingsLine], results: Sequence[Result]) -> list[CrossRow]:
    if len(lines) > LARGEST_GROUP:
        return []
    meetings = defaultdict(list)
    for result in results:
        for ours, theirs in permutations(result.sides, 2):
            meetings[ours.entries[0], theirs.entries[0]].append(
                CrossResult(result.match, ours, theirs)
            )
    return [
        CrossRow(us, [None if them is us else meetings[us.entry, them.entry] for them in lines])
        for us in lines
    ]
