"""What a results file says, before any game's rules are applied, and its dates as rounds."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby

from gameplugins.contract import Direction
from league.files.outline import FileOutline
from league.files.people import Person, name_key


@dataclass(frozen=True, slots=True)
class SideRow:
    players: tuple[Person, ...]
    score: Fraction | None
    noted_forfeit: bool = False
    entries: tuple[str, ...] = ()  # the name of each player's entry, if the file gives them
    place: int | None = None  # decides between equal scores, or stands in for the scores
    won: bool | None = None  # None unless the file names this table's winners
    mark: str = ""  # what its headings call it, such as "2" or "red"
    counters: tuple[tuple[str, int], ...] = ()  # by name, without those that are 0
    resigned: bool = False  # if it forfeits, it came and gave up

    def names(self) -> frozenset[str]:
        return frozenset(name_key(each.name) for each in self.players)


@dataclass(frozen=True, slots=True)
class TableRow:
    row: int  # its first
    round: int | None  # None in a club's log, which has dates
    date: datetime.date | None
    table: int | None  # None where the file doesn't number it
    sides: tuple[SideRow, ...]
    bye: bool = False
    bye_points: Fraction | None = None
    stopped: bool = False
    game: str = ""  # as written, where the file has a column for it

    def names(self) -> frozenset[str]:
        return frozenset().union(*(side.names() for side in self.sides))

    @property
    def is_own_score(self) -> bool:
        """The file says what one side scored, and not against whom."""
        return len(self.sides) == 1 and not self.bye

    def contradicts(self, direction: Direction) -> bool:
        """Whether a side that is given as a winner has not the best score."""
        merits = [direction.sign * side.score for side in self.sides if side.score is not None]
        if len(merits) < len(self.sides) or any(side.noted_forfeit for side in self.sides):
            return False
        return any(
            x.won and merit < max(merits) for x, merit in zip(self.sides, merits, strict=True)
        )

    @property
    def has_places_only(self) -> bool:
        """Sides that are left sharing first place by another's forfeit have not played."""
        stayed = [side for side in self.sides if not side.noted_forfeit]
        if len(stayed) < 2 or any(side.score is not None or not side.place for side in stayed):
            return False
        return len(stayed) == len(self.sides) or len({side.place for side in stayed}) > 1

    def forfeits(self, direction: Direction) -> tuple[int, ...]:
        """The sides that forfeit: all but the one with the better score, or those noted."""
        noted = [index for index, side in enumerate(self.sides) if side.noted_forfeit]
        others = len(self.sides) - len(noted)
        if others > 1 or (others and all(self.sides[n].score is None for n in noted)):
            return tuple(noted)
        merits = {
            index: direction.sign * side.score
            for index, side in enumerate(self.sides)
            if side.score is not None
        }
        best = [index for index, merit in merits.items() if merit == max(merits.values())]
        everyone = range(len(self.sides))
        return tuple(n for n in everyone if n not in best or len(best) == len(everyone))


@dataclass(frozen=True)
class ResultsFile:
    tables: tuple[TableRow, ...]  # by date and round, and within those in the file's order
    warnings: tuple[str, ...]
    outline: FileOutline


def in_rounds(tables: Sequence[TableRow]) -> list[TableRow]:
    """The tables of a `ResultsFile`, or of one of its dates, each with a round.

    The file's own rounds stay, unless they start again on a later date or someone plays twice in
    one. Otherwise each date opens a new round, and so does a player who sits down again.
    """
    rounds = [table.round or 0 for table in tables]
    if all(rounds) and rounds == sorted(rounds) and _sit_once(tables):
        return list(tables)
    numbered, number = [], 0
    for _when, group in groupby(tables, key=lambda table: (table.date, table.round)):
        number += 1
        seated: set[str] = set()
        for table in sorted(group, key=lambda table: table.table or 0):
            names = table.names()
            if seated & names:
                number, seated = number + 1, set()
            seated |= names
            numbered.append(replace(table, round=number))
    return numbered


def _sit_once(tables: Sequence[TableRow]) -> bool:
    seats = [(table.date, table.round, name) for table in tables for name in table.names()]
    return len(set(seats)) == len(seats)
