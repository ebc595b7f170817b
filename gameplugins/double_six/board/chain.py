"""Where each tile of the chain lies. Lengths are in half tiles, and y runs down.

The opening tile lies at the origin, so nothing moves as the chain grows. The right arm snakes
downwards, and the left arm is the same snake turned half a circle.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from gameplugins.double_six.tiles import Halves

REACH = 5  # how far a row runs from the middle, before its corner
ROW_GAP = 2
MARGIN = 1.2
LEAST_HEIGHT = 6.4


@dataclass(frozen=True)
class PlacedTile:
    """A tile's centre. Unturned, `near` is its left half; `angle` turns it clockwise."""

    near: int
    far: int
    x: float
    y: float
    angle: int

    def opposite(self) -> "PlacedTile":
        return PlacedTile(self.near, self.far, -self.x, -self.y, (self.angle + 180) % 360)


@dataclass(frozen=True)
class OpenEnd:
    number: int
    x: float
    y: float
    name: str  # as a move has it


@dataclass(frozen=True)
class ChainLayout:
    tiles: list[PlacedTile]  # in the order of the chain
    ends: tuple[OpenEnd, OpenEnd]

    @property
    def view_box(self) -> str:
        rows = [tile.y for tile in self.tiles] + [end.y for end in self.ends]
        top = min(min(rows) - MARGIN, -LEAST_HEIGHT / 2)
        bottom = max(max(rows) + MARGIN, LEAST_HEIGHT / 2)
        side = REACH + MARGIN
        return f"{-side:g} {top:g} {2 * side:g} {bottom - top:g}"


def lay_out(chain: Sequence[Halves], first: int) -> ChainLayout:
    """`chain` runs from left to right, and `first` is the opening tile's place in it."""
    near, far = chain[first]
    opening = PlacedTile(near, far, 0, 0, 90 if near == far else 0)
    edge = 0.5 if near == far else 1
    right, (right_x, right_y) = _arm(chain[first + 1 :], edge)
    left, (left_x, left_y) = _arm([tile[::-1] for tile in reversed(chain[:first])], edge)
    return ChainLayout(
        [*(tile.opposite() for tile in reversed(left)), opening, *right],
        (
            OpenEnd(chain[0][0], -left_x, -left_y, "left"),
            OpenEnd(chain[-1][1], right_x, right_y, "right"),
        ),
    )


def _arm(tiles: Sequence[Halves], edge: float) -> tuple[list[PlacedTile], tuple[float, float]]:
    """The tiles, and the free square after the last. A double lies across, except by a corner."""
    placed: list[PlacedTile] = []
    y, heading, after_corner = 0, 1, False
    for near, far in tiles:
        room = REACH - heading * edge
        across = near == far and not after_corner and room >= 3
        length = 1 if across else 2
        after_corner = length > room
        if after_corner:
            placed.append(PlacedTile(near, far, edge + heading / 2, y + 0.5, 90))
            edge, y, heading = edge + heading, y + ROW_GAP, -heading
        else:
            angle = 90 if across else (0 if heading > 0 else 180)
            placed.append(PlacedTile(near, far, edge + heading * length / 2, y, angle))
            edge += heading * length
    return placed, (edge + heading / 2, y)
