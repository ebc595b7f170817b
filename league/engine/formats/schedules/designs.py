"""Ideal schedules for players numbered from 0. Whoever is missing from a round sits it out."""

import json
from functools import lru_cache
from pathlib import Path

from league.engine.formats.schedules.finite_fields import FiniteField, finite_field
from league.engine.formats.schedules.schedule_input import Schedule
from league.engine.formats.schedules.symmetry import SYMMETRIES

STARTERS_FILE = Path(__file__).with_name("starters.json")  # written by `starter_search`
LARGEST = 256  # beyond this there is so much room that a search does as well


@lru_cache(maxsize=64)
def social_design(players: int, table_size: int) -> Schedule:
    """The most rounds that we can build in which no two meet twice; none if we know no way."""
    if not table_size <= players <= LARGEST:
        return ()
    if table_size == 2:
        return _circle(players)
    tables, left_over = divmod(players, table_size)
    if left_over:
        return ()
    if tables == 1:
        return ((tuple(range(players)),),)
    if developed := _from_starters(players, table_size, partnered=False):
        return developed
    field = finite_field(tables)
    if field is None or tables < table_size:
        return ()
    return _across_rows(field, table_size) + _within_rows(tables, table_size)


@lru_cache(maxsize=64)
def partners_design(players: int) -> Schedule:
    """Rounds in which each partners every other once and opposes them twice, if we know any."""
    if players % 4 == 1 and players <= LARGEST and (field := finite_field(players)):
        return _quarter_turns(field)
    return _from_starters(players, 4, partnered=True)


def _from_starters(players: int, table_size: int, *, partnered: bool) -> Schedule:
    wanted = (players, table_size, partnered)
    for symmetry in SYMMETRIES:
        if (symmetry.players, symmetry.table_size, symmetry.partnered) == wanted:
            starters = json.loads(STARTERS_FILE.read_text(encoding="utf-8"))
            return symmetry.develop(starters[symmetry.name])
    return ()


def _circle(players: int) -> Schedule:
    """Everyone moves one place round a ring. With an even number, one stays in the middle."""
    ring = players - 1 + players % 2
    return tuple(
        tuple(((turn + gap) % ring, (turn - gap) % ring) for gap in range(1, ring // 2 + 1))
        + (((turn, ring),) if ring < players else ())
        for turn in range(ring)
    )


def _across_rows(field: FiniteField, table_size: int) -> Schedule:
    """Players stand in a grid. A table is a line with one from each row; a round is a slope."""
    width = len(field.powers) + 1
    rounds = []
    for slope in range(width):
        shifts = [field.multiply(slope, row) for row in range(table_size)]
        rounds.append(
            tuple(
                tuple(row * width + field.add(start, shift) for row, shift in enumerate(shifts))
                for start in range(width)
            )
        )
    return tuple(rounds)


def _within_rows(width: int, table_size: int) -> Schedule:
    """Those in one row of the grid have yet to meet, so each row plays a schedule of its own."""
    return tuple(
        tuple(
            tuple(row * width + player for player in seats)
            for row in range(table_size)
            for seats in tables
        )
        for tables in social_design(width, table_size)
    )


def _quarter_turns(field: FiniteField) -> Schedule:
    """Around whoever sits out, x and -x play ix and -ix, where i is a square root of -1."""
    quarter = len(field.powers) // 4
    return tuple(
        tuple(
            tuple(field.add(sitter, field.powers[table + turn * quarter]) for turn in (0, 2, 1, 3))
            for table in range(quarter)
        )
        for sitter in range(len(field.powers) + 1)
    )
