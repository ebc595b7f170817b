"""The bonuses that a hand has earned so far, read from what the table saw."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gameplugins.domino.options import DominoOptions
from gameplugins.double_six.deal import Deal


class Bonus(NamedTuple):
    seat: int
    reason: Literal["capicua", "pass"]
    points: int


def earned(options: DominoOptions, deal: Deal) -> Iterator[Bonus]:
    """In the order in which they were earned."""
    # Whoever is to move can lay, and so must.
    actors = [*(act.seat for act in deal.acts), deal.to_move]
    lays = [at for at, act in enumerate(deal.acts) if act.tile]
    way_out = max((at for at in lays if actors[at] == deal.first_out), default=None)
    for at, following in zip(lays, [*lays[1:], len(deal.acts)], strict=False):
        seat, ends, tile, _end = deal.acts[at]
        if options.pass_bonus and following > at + 1 and actors[following] == seat:
            yield Bonus(seat, "pass", options.pass_bonus)
        fits_both = tile and ends and tile[0] != tile[1] and set(ends) <= set(tile)
        if options.capicua_bonus and at == way_out and fits_both:
            yield Bonus(seat, "capicua", options.capicua_bonus)


def by_side(options: DominoOptions, deal: Deal, sides: int) -> tuple[int, ...]:
    points = [0] * sides
    for bonus in earned(options, deal):
        points[bonus.seat % sides] += bonus.points
    return tuple(points)
