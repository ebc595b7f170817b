"""What a results file says, before any game's rules are applied."""

import datetime
from dataclasses import dataclass
from fractions import Fraction

from gameplugins.contract import Direction
from league.files.errors import Outline
from league.files.people import Person


@dataclass(frozen=True, slots=True)
class SideRow:
    players: tuple[Person, ...]
    score: Fraction | None
    noted_forfeit: bool = False
    entries: tuple[str, ...] = ()  # the name of each player's entry, if the file gives them
    place: int | None = None  # decides between equal scores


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
    outline: Outline
