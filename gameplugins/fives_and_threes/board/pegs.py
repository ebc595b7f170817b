"""One side's track on a cribbage board: thirty holes out and thirty back, in groups of five.

Lengths are in holes, and y runs down. A longer match goes round again.
"""

from typing import NamedTuple

STREET = 30
LAP = 2 * STREET
GROUP = 5
GROUP_GAP = 0.6
ROW_GAP = 1.2


class Hole(NamedTuple):
    x: float
    y: float


START, FINISH = Hole(-1.8, 0), Hole(-1.8, ROW_GAP)


class Track(NamedTuple):
    holes: str  # an SVG path with a dot for each
    front: Hole
    back: Hole


def track(target: int, front: int, back: int) -> Track:
    holes = [START, FINISH, *(hole(score, target) for score in range(1, min(target, LAP + 1)))]
    dots = "".join(f"M{x:g} {y:g}h0" for x, y in holes)
    return Track(dots, hole(front, target), hole(back, target))


def hole(score: int, target: int) -> Hole:
    if score in (0, target):
        return FINISH if score else START
    row, along = divmod((score - 1) % LAP, STREET)
    column = STREET - 1 - along if row else along
    return Hole(round(column + column // GROUP * GROUP_GAP, 2), row * ROW_GAP)
