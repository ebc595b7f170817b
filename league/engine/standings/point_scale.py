"""What places and totals are worth, in units small enough to keep every figure whole."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from gameplugins.contract import Score
from league.engine.records import Record
from league.engine.settings import StandingsSettings


class PointScale:
    def __init__(self, record: Record, settings: StandingsSettings) -> None:
        self._by_place = settings.placing_points
        self._shared: dict[tuple[int, int, int], int] = {}
        largest = max((len(result.sides) for result in record.results), default=2)
        # A multiple of any number of sides that can share a place or be averaged.
        divisible = lcm(*range(1, largest + 1))
        points = [*(self._by_place or ()), settings.bye_points, *(b.points for b in record.byes)]
        scores = [settings.score_cap, settings.bye_score, *(settings.forfeit_score or ())]
        totals = [side.total for result in record.results for side in result.sides]
        self.point_unit = _denominator(points) * divisible**2
        self.score_unit = _denominator([*scores, *totals]) * divisible
        seats = max((len(side.entries) for r in record.results for side in r.sides), default=1)
        self.opponents = lcm(*range(1, (largest - 1) * seats + 1))  # any number of them divides it
        self.win = self.place(sides=2, place=1)

    def points(self, value: Score) -> int:
        return value.numerator * (self.point_unit // value.denominator)

    def score(self, value: Score) -> int:
        return value.numerator * (self.score_unit // value.denominator)

    def place(self, sides: int, place: int, shared_by: int = 1) -> int:
        """Sides that share a place get the mean of the places that they cover."""
        key = (sides, place, shared_by)
        if key not in self._shared:
            covered = range(place, place + shared_by)
            self._shared[key] = sum(self._alone(sides, each) for each in covered) // shared_by
        return self._shared[key]

    def forfeit(self, sides: int) -> int:
        """Nothing, unless a place at this table is worth less than nothing."""
        return min(0, *(self.place(sides, place) for place in range(1, sides + 1)))

    def _alone(self, sides: int, place: int) -> int:
        if not self._by_place:
            return self.points(Fraction(sides - place, sides - 1))
        return self.points(self._by_place[place - 1]) if place <= len(self._by_place) else 0


def _denominator(values: Iterable[Score | None]) -> int:
    return lcm(*{value.denominator for value in values if value is not None})
