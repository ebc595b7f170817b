"""Finds the starter rounds for each symmetry, and writes them to starters.json.

    python -m league.engine.formats.schedules.starter_search

Choosing one table chooses all its shifts, so this is a small covering problem: seat everyone in
each starter, and use no kind of meeting more often than the schedule allows.
"""

import json
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations, count

import numpy as np
from numpy.typing import NDArray

from league.engine.formats.schedules.designs import STARTERS_FILE
from league.engine.formats.schedules.meeting_prices import OPPONENTS, relation
from league.engine.formats.schedules.schedule_input import (
    Round,
    Schedule,
    Seats,
    ignoring_order,
    seated,
)
from league.engine.formats.schedules.symmetry import SYMMETRIES, Permutation, Symmetry, moved

SEED = 1
TRIES_BEFORE_RESHUFFLE = 20_000

Counts = NDArray[np.int8]
Need = tuple[str, int, Hashable]  # ("seat", starter, player) or ("meeting", relation, pair)


@dataclass(frozen=True, slots=True)
class StarterTable:
    """A table in a starter, with those that the starter's own shifts make of it."""

    starter: int
    tables: Round
    uses: dict[Need, int]


def find_starters(symmetry: Symmetry) -> Schedule:
    """Runs until it succeeds, so give it only a symmetry that some schedule has."""
    choices = list(_choices(symmetry))
    needs = list(dict.fromkeys(need for choice in choices for need in choice.uses))
    uses = np.array([[choice.uses.get(need, 0) for need in needs] for choice in choices], np.int8)
    room = np.array([_allowance(symmetry, need) for need in needs], np.int8)
    # Everyone has a seat and, with partners, every two are partners once.
    required = np.array([need[0] == "seat" or need[1] != OPPONENTS for need in needs])
    uses, rows = np.unique(uses, axis=0, return_index=True)
    dice = np.random.RandomState(SEED)
    picked = None
    while picked is None:
        picked = _cover(uses, dice.permutation(len(uses)), room, required, count())
    chosen = [choices[rows[row]] for row in picked]
    return tuple(
        tuple(seats for choice in chosen if choice.starter == starter for seats in choice.tables)
        for starter in range(len(symmetry.starters))
    )


def _cover(
    uses: Counts,
    rows: NDArray[np.intp],
    room: Counts,
    required: NDArray[np.bool_],
    tries: Iterator[int],
) -> list[int] | None:
    """Rows that use up the required needs and overrun none, trying the scarcest need first."""
    unmet = np.flatnonzero(required & (room > 0))
    if not len(unmet):
        return []
    left = uses[rows]
    scarcest = unmet[left[:, unmet].sum(axis=0).argmin()]
    for row in rows[left[:, scarcest] > 0]:
        if next(tries) > TRIES_BEFORE_RESHUFFLE:
            break
        after = room - uses[row]
        rest = _cover(uses, rows[(left <= after).all(axis=1)], after, required, tries)
        if rest is not None:
            return [int(row), *rest]
    return None


def _allowance(symmetry: Symmetry, need: Need) -> int:
    return 2 if symmetry.partnered and need[:2] == ("meeting", OPPONENTS) else 1


def _choices(symmetry: Symmetry) -> Iterator[StarterTable]:
    shifts = list(symmetry.permutations.values())
    alike = {
        pair: min(tuple(sorted(moved(pair, shift))) for shift in shifts)
        for pair in combinations(range(symmetry.players), 2)
    }
    pairs_alike = Counter(alike.values())
    for starter, steps in enumerate(symmetry.starters):
        own = [symmetry.permutations[shift] for shift in symmetry.reached_by(steps)]
        for tables in _disjoint_shifts(symmetry, own):
            copies = len(shifts) // len(own) * len(tables)  # in the whole schedule
            met = Counter(
                (relation(i, j, partnered=symmetry.partnered), alike[min(a, b), max(a, b)])
                for (i, a), (j, b) in combinations(enumerate(tables[0]), 2)
            )
            uses: dict[Need, int] = {
                ("meeting", kind, pair): times * copies // pairs_alike[pair]
                for (kind, pair), times in met.items()
            }
            if all(times <= _allowance(symmetry, need) for need, times in uses.items()):
                uses |= {("seat", starter, player): 1 for player in sorted(seated(tables))}
                yield StarterTable(starter, tables, uses)


def _disjoint_shifts(symmetry: Symmetry, shifts: list[Permutation]) -> Iterator[Round]:
    """Each table's shifts, once, where they can share a round."""
    for seats in _tables(symmetry):
        if any(shift[player] < seats[0] for shift in shifts for player in seats):
            continue
        images = (moved(seats, shift) for shift in shifts)
        tables = {ignoring_order(each, partnered=symmetry.partnered): each for each in images}
        if len(seated(tuple(tables.values()))) == len(tables) * len(seats):
            yield tuple(tables.values())


def _tables(symmetry: Symmetry) -> Iterator[Seats]:
    sitting_out = symmetry.players % symmetry.table_size
    for seats in combinations(range(sitting_out, symmetry.players), symmetry.table_size):
        yield seats
        if symmetry.partnered:
            yield moved((0, 2, 1, 3), seats)
            yield moved((0, 3, 1, 2), seats)


def main() -> None:
    lines = []
    for symmetry in SYMMETRIES:
        lines.append(f'  "{symmetry.name}": {json.dumps(find_starters(symmetry))}')
        print(symmetry.name)
    STARTERS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
