"""Who goes on to the next stage."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from league.engine.standings.table import StandingsRow


@dataclass(frozen=True, slots=True)
class Tie:
    entries: tuple[int, ...]
    places: int  # how many of them go on


@dataclass(frozen=True, slots=True)
class Cut:
    entries: tuple[int, ...]  # in seed order; while there are ties, only those who are certain
    ties: tuple[Tie, ...] = ()  # several groups can each have their own

    @property
    def tied(self) -> tuple[int, ...]:
        return tuple(entry for tie in self.ties for entry in tie.entries)

    @property
    def open_places(self) -> int:
        return sum(tie.places for tie in self.ties)


@dataclass(eq=False)
class _Block:
    """The entries that share a rank in one group. Between them they fill a run of its places."""

    entries: list[int]  # the organiser's choices first
    first_place: int
    per_match: Fraction
    places: int = 0  # how many of them go on
    settled: int = 0  # how many of those are known by name

    def claim(self, index: int) -> tuple[int, Fraction]:
        """How strong its claim to one more place is; the lowest is the strongest."""
        return self.first_place + index, -self.per_match


def qualifiers(
    groups: Mapping[int, Sequence[StandingsRow]],
    count: int,
    *,
    out: Set[int],
    preferred: Sequence[int] = (),
) -> Cut:
    """By place in the group among those still in, then by points or score per match.

    `preferred` is the organiser's choice, best first. It only ever separates level entries.
    """
    choice = {entry: index for index, entry in enumerate(dict.fromkeys(preferred))}
    blocks = [block for _, rows in sorted(groups.items()) for block in _blocks(rows, out, choice)]
    rivals, spare = _share_places(blocks, count)
    for block in blocks:
        chosen = sum(entry in choice for entry in block.entries)
        everyone_fits = block.places == len(block.entries)
        block.settled = block.places if everyone_fits else min(block.places, chosen)

    picked = [block for block in rivals if block.entries[block.places] in choice]
    for block in sorted(picked, key=lambda block: choice[block.entries[block.places]])[:spare]:
        block.places += 1
        block.settled += 1
        rivals.remove(block)
        spare -= 1

    contest = dict.fromkeys(rivals if spare else ())
    ties = [_tie([b], 0) for b in blocks if b.settled < b.places and b not in contest]
    if contest:
        ties.append(_tie(list(contest), spare))
    through = [
        (block.claim(index), choice.get(entry, len(choice)), entry)
        for block in blocks
        for index, entry in enumerate(block.entries[: block.settled])
    ]
    through.sort(key=lambda each: each[:2])
    return Cut(tuple(entry for *_, entry in through), tuple(ties))


def _blocks(
    rows: Sequence[StandingsRow], out: Set[int], choice: Mapping[int, int]
) -> Iterator[_Block]:
    place = 1
    for _, sharing in groupby((row for row in rows if row.entry not in out), lambda row: row.rank):
        level = sorted(sharing, key=lambda row: choice.get(row.entry, len(choice)))
        yield _Block([row.entry for row in level], place, max(map(_per_match, level)))
        place += len(level)


def _per_match(row: StandingsRow) -> Fraction:
    return row.points_per_match if row.merit_per_match is None else row.merit_per_match


def _share_places(blocks: Sequence[_Block], count: int) -> tuple[list[_Block], int]:
    """Gives out the places. Returns the blocks with equal claims to the last few, and how many."""
    claims = [(block.claim(i), block) for block in blocks for i in range(len(block.entries))]
    claims.sort(key=lambda each: each[0])
    for _, equal in groupby(claims, lambda each: each[0]):
        rivals = [block for _, block in equal]
        if len(rivals) > count:
            return rivals, count
        for block in rivals:
            block.places += 1
        count -= len(rivals)
    return [], 0


def _tie(blocks: Sequence[_Block], spare: int) -> Tie:
    entries = tuple(entry for block in blocks for entry in block.entries[block.settled :])
    return Tie(entries, spare + sum(block.places - block.settled for block in blocks))
