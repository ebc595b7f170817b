"""What a tile scores."""

from collections.abc import Sequence
from typing import NamedTuple

from gameplugins.double_six.deal import End
from gameplugins.double_six.tiles import Halves

MOST_FOR_A_TILE = 8


def points_for(total: int) -> int:
    """A point for each time that 3 goes exactly into the total, and the same for 5."""
    return sum(total // divisor for divisor in (3, 5) if total % divisor == 0)


def end_counts(chain: Sequence[Halves]) -> tuple[int, int]:
    """What each end adds once a tile is laid at the other. A double counts both its halves."""
    (left, inside_left), (inside_right, right) = chain[0], chain[-1]
    return left * (2 if left == inside_left else 1), right * (2 if right == inside_right else 1)


def ends_are_alike(chain: Sequence[Halves]) -> bool:
    """Whether it makes no difference which end gets a tile."""
    left, right = end_counts(chain)
    return chain[0][0] == chain[-1][1] and left == right


def ends_total(chain: Sequence[Halves]) -> int:
    return sum(chain[0]) if len(chain) == 1 else sum(end_counts(chain))


def total_after(chain: Sequence[Halves], tile: Halves, end: End | None) -> int:
    """The ends' total if this tile were laid there."""
    if end is None:
        return sum(tile)
    against, other = (chain[0][0], 1) if end == "left" else (chain[-1][1], 0)
    return sum(tile) - (0 if tile[0] == tile[1] else against) + end_counts(chain)[other]


class Worth(NamedTuple):
    points: int  # for the ends
    for_going_out: int
    pegged: int  # both together, or nothing if they would pass the target


def worth(total: int, needed: int, *, earns_last_point: bool = False) -> Worth:
    points, last = points_for(total), int(earns_last_point)
    return Worth(points, last, points + last if points + last <= needed else 0)
