"""What a log of plays says."""

import datetime
from dataclasses import dataclass
from fractions import Fraction

from league.files.outline import FileOutline
from league.files.people import Person


@dataclass(frozen=True, slots=True)
class PlaySide:
    players: tuple[Person, ...]
    score: Fraction | None = None
    won: bool | None = None  # None where the file names no winners, so that the scores decide
    place: int | None = None
    unnamed: int = 0  # more players, who join no roster


@dataclass(frozen=True, slots=True)
class PlayRow:
    row: int  # in an export, its position among the plays
    game: str
    date: datetime.date | None
    sides: tuple[PlaySide, ...]
    time: datetime.time | None = None
    identity: str = ""  # the exporting app's own, which stays when the play is edited
    lowest_wins: bool | None = None
    is_cooperative: bool = False


@dataclass(frozen=True)
class PlaysFile:
    plays: tuple[PlayRow, ...]  # in the order of play
    warnings: tuple[str, ...]
    outline: FileOutline | None  # an export is no table
