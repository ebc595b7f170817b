"""What each outcome at a table pays, read from the scale that the standings use."""

from dataclasses import dataclass
from fractions import Fraction

from gameplugins.contract import Direction
from league.engine.records import Record, Result, SideResult
from league.engine.standings.point_scale import PointScale
from league.engine.standings_settings import StandingsSettings


@dataclass(frozen=True, slots=True)
class Payouts:
    """Before any points for the game score."""

    places: tuple[Fraction, ...]  # for each, taken alone
    draw: Fraction  # two sides share first place
    near_loss: Fraction | None
    bye: Fraction | None  # None for the entry's own average
    walkover: Fraction
    forfeit: Fraction


def payouts(settings: StandingsSettings, sides: int) -> Payouts:
    places = range(1, sides + 1)
    table = Result(1, 1, tuple(SideResult((place,), None, place) for place in places))
    worth = PointScale(Record(tuple(places), (table,), (), (), Direction.HIGHEST, ""), settings)

    def exact(points: int) -> Fraction:
        return Fraction(points, worth.point_unit)

    bye, near_loss = worth.bye(), worth.played(sides, sides, 1, score=0, margin=0)
    return Payouts(
        places=tuple(exact(worth.place(sides, place)) for place in places),
        draw=exact(worth.place(sides, 1, shared_by=2)),
        near_loss=None if near_loss == worth.place(sides, sides) else exact(near_loss),
        bye=None if bye is None else exact(bye),
        walkover=exact(worth.walkover(sides)),
        forfeit=exact(worth.forfeit(sides)),
    )
