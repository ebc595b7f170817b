"""What a format is given and what it returns. Entries are their database ids."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

from league.engine.settings import StageSettings

Table = tuple[tuple[int, ...], ...]  # sides in seating order, each with its entries
Pair = tuple[int, int]  # the lower id first
SettingsT = TypeVar("SettingsT", bound=StageSettings)


@dataclass(frozen=True, slots=True)
class TableRules:
    """What the game, with its options, allows at one table."""

    sides: range
    seats_per_side: int = 1


def smallest_table(rules: TableRules) -> int:
    return max(2, rules.sides.start)


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seed: int  # from 1, within the stage
    points: Fraction = Fraction(0)  # what the stage ranks by, turned so that more is better
    active: bool = True  # False once withdrawn or disqualified
    group: int = 0  # from `Format.groups`
    team: str = ""
    former_group: int | None = None  # the group that it advanced from


@dataclass(frozen=True, slots=True)
class PastRound:
    tables: tuple[Table, ...]
    byes: tuple[int, ...] = ()
    awarded: frozenset[int] = frozenset()  # those of `byes` whom the organiser excused


@dataclass(frozen=True, slots=True)
class SeasonMemory:
    """Counts from earlier in the season, which a draw evens out where it is free to."""

    partners: Mapping[Pair, int] = field(default_factory=dict)
    opponents: Mapping[Pair, int] = field(default_factory=dict)
    byes: Mapping[int, int] = field(default_factory=dict)
    ladder: Mapping[int, int] = field(default_factory=dict)  # places in the season's table


@dataclass(frozen=True, slots=True)
class DrawInput:
    entrants: tuple[Entrant, ...]  # in the order of the standings; at first, of the seeds
    rules: TableRules
    seed: str  # the same field and seed give the same draw
    history: tuple[PastRound, ...] = ()  # this stage's rounds so far
    excused: frozenset[int] = frozenset()  # awarded a bye for this round: not to be seated
    apart: frozenset[Pair] = frozenset()  # not at one table, where that can be helped
    memory: SeasonMemory = field(default_factory=SeasonMemory)


@dataclass(frozen=True, slots=True)
class Draw:
    tables: tuple[Table, ...]  # top table first
    byes: tuple[int, ...] = ()  # who sits out, apart from those excused


class Section(StrEnum):
    MAIN = "main"
    LOSERS = "losers"
    THIRD_PLACE = "third_place"
    GRAND_FINAL = "grand_final"
    RESET = "reset"  # played only if the losers' champion wins the grand final


@dataclass(frozen=True, slots=True)
class Link:
    """Whoever takes this place in an earlier match, named by its index in the bracket."""

    match: int
    place: int


@dataclass(frozen=True, slots=True)
class BracketMatch:
    """Byes leave no match behind: an entry or a link goes straight to where it first plays."""

    round: int  # from 1, and later than the round of every match that it links to
    section: Section
    sides: tuple[int | Link, ...]


class Format(ABC, Generic[SettingsT]):
    key: str
    name: str
    description: str
    settings_type: type[SettingsT]
    needs_results = True  # False where a round can be drawn before the last one has ended
    rounds_for_a_title = 1

    @abstractmethod
    def check(self, settings: SettingsT, rules: TableRules, entries: int | None) -> None:
        """Raises `InvalidInput`, naming the setting, if this can't work.

        `entries` is None while the size of the field is unknown.
        """

    def table_size(self, settings: SettingsT, rules: TableRules) -> int:
        """The sides at a full table."""
        return settings.chosen_table_size or smallest_table(rules)

    def groups(self, settings: SettingsT, entrants: Sequence[Entrant]) -> dict[int, int]:
        """Each entrant's group, from 1; 0 where the stage has no groups."""
        return {entrant.id: 0 for entrant in entrants}


class RoundFormat(Format[SettingsT]):
    """Drawn one round at a time."""

    needs_results = False
    keeps_apart = True  # False where everyone has to meet, whatever `DrawInput.apart` says
    parts_teams = False  # True where team-mates get different tables, if that can be done

    @abstractmethod
    def round_count(self, settings: SettingsT, field: DrawInput) -> int | None:
        """How many rounds the stage has in all, or None if the organiser decides."""

    @abstractmethod
    def draw(self, settings: SettingsT, field: DrawInput) -> Draw: ...

    def meetings_allowed(self, settings: SettingsT) -> int | None:
        """How often two entries may be opponents before it is a compromise; None for no limit."""
        return 2 if settings.draws_partners else 1

    def byes_allowed(self, settings: SettingsT) -> int | None:
        """How often an entry may sit out before it is a compromise; None for no limit."""
        return 1

    def gap_allowed(self, settings: SettingsT, field: DrawInput) -> Fraction | None:
        """The widest difference in points at a table that is no compromise; None for any."""
        return None


class BracketFormat(Format[SettingsT]):
    """Drawn whole, as links between matches."""

    @abstractmethod
    def build(self, settings: SettingsT, field: DrawInput) -> tuple[BracketMatch, ...]:
        """In order of round, then top to bottom of the picture; the deciding match last."""
