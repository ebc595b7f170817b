"""What the scheduler is given and what it returns. Nights count from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

LONGEST_RUN = 2  # of fixtures at home, or away


class Meeting(NamedTuple):
    night: int
    home: int
    away: int


@dataclass(frozen=True)
class DivisionInput:
    teams: Sequence[int]
    cycles: int = 2

    @property
    def rounds(self) -> int:
        return self.cycles * (len(self.teams) + len(self.teams) % 2 - 1)


@dataclass(frozen=True)
class LeagueInput:
    divisions: Sequence[DivisionInput]
    venue_of: Mapping[int, int] = field(default_factory=dict)  # a team may have none
    capacity: Mapping[int, int] = field(default_factory=dict)  # 1 where it isn't given
    booked: Mapping[tuple[int, int], int] = field(default_factory=dict)  # by venue and night
    seed: str = ""  # the same league and seed give the same list
    least_nights: int = 0  # those of divisions that keep the fixtures they have

    @cached_property
    def nights(self) -> int:
        return max(self.least_nights, *(division.rounds for division in self.divisions))

    def room(self, venue: int) -> list[int]:
        """For how many more fixtures, night by night."""
        most = self.capacity.get(venue, 1)
        return [max(0, most - self.booked.get((venue, at), 0)) for at in range(self.nights)]
