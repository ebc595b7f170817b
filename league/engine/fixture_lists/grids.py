"""Ready-made lists for numbered places, in which nobody is at home or away three times running.

They are de Werra's canonical schedules. A place alternates between home and away but for one break
in each cycle, and has a twin that is at home exactly when it is away, so twins can share a pub.
"""

from functools import cache

Grid = tuple[tuple[tuple[int, int], ...], ...]  # rounds of (home, away)


@cache
def grids(size: int, cycles: int) -> tuple[Grid, ...]:
    """A few to choose from, whose breaks fall in different rounds."""
    if size % 2:
        first = _circle(size)
        firsts = [first, _mirrored(first)]
    else:
        # A break in a cycle's second or last round would make three with the one at the turn.
        firsts = [_with_last_place(size, turn) for turn in range(2, size - 3, 2) or [size]]
    return tuple(_repeated(first, cycles, size) for first in firsts)


def _circle(size: int) -> Grid:
    """For an odd number. Place `r` is free in round `r`, and otherwise alternates strictly."""
    return tuple(
        tuple(
            (one, other) if (number - one) % size % 2 else (other, one)
            for one, other in (
                ((number + step) % size, (number - step) % size) for step in range(1, size // 2 + 1)
            )
        )
        for number in range(size)
    )


def _with_last_place(size: int, turn: int) -> Grid:
    """The last place meets whoever is free in the circle, and has its own break after `turn`."""
    last = size - 1
    return tuple(
        (*pairs, (last, number) if (number % 2 == 0) == (number <= turn) else (number, last))
        for number, pairs in enumerate(_circle(last))
    )


def _mirrored(grid: Grid) -> Grid:
    return tuple(tuple((away, home) for home, away in pairs) for pairs in grid)


def _repeated(first: Grid, cycles: int, size: int) -> Grid:
    second = _mirrored(first)
    if size == 4:  # too few rounds to keep the breaks from the turn
        second = (second[1], second[0], second[2])
    return tuple(pairs for cycle in range(cycles) for pairs in (second if cycle % 2 else first))
