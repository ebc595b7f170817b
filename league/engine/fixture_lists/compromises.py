"""What a list gives up, worked out from its fixtures so that it holds after any change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from league.engine.fixture_lists.base import LONGEST_RUN
from league.engine.formats.compromises import CompromiseCode


@dataclass(frozen=True)
class Booking:
    """A fixture with a date. The sides are entries."""

    id: int
    date: date
    venue: int | None
    home: int
    away: int


@dataclass(frozen=True)
class ListCompromise:
    code: CompromiseCode
    fixtures: tuple[Booking, ...]  # in order of date
    entries: tuple[int, ...]
    count: int  # of fixtures at the venue, with other leagues', or in the run


def list_compromises(
    fixtures: Sequence[Booking],
    capacity: Mapping[int, int],
    booked: Mapping[tuple[int, date], int],
) -> list[ListCompromise]:
    """In order of date. `booked` counts the fixtures of other competitions."""
    in_order = sorted(fixtures, key=lambda each: (each.date, each.id))
    found = [*_full_venues(in_order, capacity, booked), *_runs(in_order)]
    return sorted(found, key=lambda each: each.fixtures[0].date)


def _full_venues(
    fixtures: Sequence[Booking],
    capacity: Mapping[int, int],
    booked: Mapping[tuple[int, date], int],
) -> Iterator[ListCompromise]:
    held = defaultdict(list)
    for each in fixtures:
        if each.venue is not None:
            held[each.venue, each.date].append(each)
    for (venue, day), there in held.items():
        count = len(there) + booked.get((venue, day), 0)
        if count > capacity[venue]:
            hosts = tuple(each.home for each in there)
            yield ListCompromise(CompromiseCode.VENUE_FULL, tuple(there), hosts, count)


def _runs(fixtures: Sequence[Booking]) -> Iterator[ListCompromise]:
    played = defaultdict(list)
    for each in fixtures:
        played[each.home].append((CompromiseCode.HOME_RUN, each))
        played[each.away].append((CompromiseCode.AWAY_RUN, each))
    for entry, own in played.items():
        for code, alike in groupby(own, key=lambda each: each[0]):
            run = tuple(fixture for _code, fixture in alike)
            if len(run) > LONGEST_RUN:
                yield ListCompromise(code, run, (entry,), len(run))
