"""What places and totals are worth, in units small enough to keep every figure whole."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from gameplugins.contract import Score
from league.engine.records import Record
from league.engine.standings_settings import ByeWorth, StandingsSettings


class PointScale:
    def __init__(self, record: Record, settings: StandingsSettings) -> None:
        self._settings = settings
        by_size = settings.placing_points_by_size or {}
        self._by_result = by_result = settings.result_points
        self._per_score = by_result.per_score if by_result else None
        self._shared: dict[tuple[int, int, int], int] = {}
        self.largest = largest = max([2, *(len(result.sides) for result in record.results)])
        # A multiple of any number of sides that can share a place or be averaged.
        divisible = lcm(*range(1, largest + 1))
        points = [
            *(settings.placing_points or ()),
            settings.bye_points,
            *(b.points for b in record.byes),
        ]
        points += [each for places in by_size.values() for each in places]
        if by_result:
            points += [by_result.win, by_result.draw, by_result.loss, by_result.near_loss]
        scores = [settings.score_cap, settings.bye_score, *(settings.forfeit_score or ())]
        scores += [points for result in record.results for _entry, points in result.penalties]
        taken_off = [figure for _entry, figure in record.deductions]
        points, scores = [*points, *taken_off], [*scores, *taken_off]
        self._totals = [side.total for result in record.results for side in result.sides]
        self.score_unit = _denominator([*scores, *self._totals]) * divisible
        self.point_unit = _denominator(points) * divisible**2
        if self._per_score:
            self.point_unit *= self._per_score.denominator * self.score_unit
        if settings.bye_worth is ByeWorth.AVERAGE and record.byes:
            self.point_unit *= lcm(*range(1, len({each.round for each in record.results}) + 1))
        seats = max((len(side.entries) for r in record.results for side in r.sides), default=1)
        self.opponents = lcm(*range(1, (largest - 1) * seats + 1))  # any number of them divides it
        self.win = self.place(sides=max(map(int, by_size), default=2), place=1)
        self._least_for_score = self._lowest_for_a_score()

    def points(self, value: Score) -> int:
        return value.numerator * (self.point_unit // value.denominator)

    def score(self, value: Score) -> int:
        return value.numerator * (self.score_unit // value.denominator)

    def place(self, sides: int, place: int, shared_by: int = 1) -> int:
        key = (sides, place, shared_by)
        if key not in self._shared:
            self._shared[key] = self._place(sides, place, shared_by)
        return self._shared[key]

    def played(self, sides: int, place: int, shared_by: int, score: int, margin: int) -> int:
        """`score` is the side's own, and `margin` the gap between the table's totals."""
        points = self.place(sides, place, shared_by)
        if (by_result := self._by_result) is None:
            return points
        near_loss, near_margin = by_result.near_loss, by_result.near_margin or 0
        if place > 1 and near_loss is not None and margin <= near_margin * self.score_unit:
            points = self.points(near_loss)
        return points + self._for_score(score)

    def walkover(self, sides: int, shared_by: int = 1, reached: int | None = None) -> int:
        """Only a score that was set or reached earns points, and no average that stands in."""
        score, _absent = self._settings.forfeit_score or (0, 0)
        scores = [self.score(score)] if reached is None else [self.score(score), reached]
        return self.place(sides, 1, shared_by) + max(map(self._for_score, scores))

    def resignation(self, sides: int, came: int) -> int:
        """The least that playing on could have earned, among the `came` sides that were there."""
        return self.place(sides, came) + self._least_for_score

    def forfeit(self, sides: int) -> int:
        """Nothing, unless playing at this table can be worth less than nothing."""
        last = min(self.place(sides, place) for place in range(1, sides + 1))
        return min(0, last + self._least_for_score)

    def bye(self, award: Fraction | None = None) -> int | None:
        """None where it is worth the entry's own average."""
        settings = self._settings
        if (points := settings.bye_points if award is None else award) is not None:
            return self.points(points)
        if settings.bye_worth is ByeWorth.WIN:
            return self.win + self._for_score(self.score(settings.bye_score or 0))
        return 0 if settings.bye_worth is ByeWorth.NOTHING else None

    def _place(self, sides: int, place: int, shared_by: int) -> int:
        if by_result := self._by_result:
            first = by_result.win if shared_by == 1 else by_result.draw
            return self.points(first if place == 1 else by_result.loss)
        # Sides that share a place get the mean of the places that they cover.
        covered = range(place, place + shared_by)
        return sum(self._alone(sides, each) for each in covered) // shared_by

    def _alone(self, sides: int, place: int) -> int:
        by_place = self._settings.points_by_place(sides)
        if not by_place:
            return self.points(Fraction(sides - place, sides - 1))
        return self.points(by_place[place - 1]) if place <= len(by_place) else 0

    def _for_score(self, score: int) -> int:
        return self.points(self._per_score) * score // self.score_unit if self._per_score else 0

    def _lowest_for_a_score(self) -> int:
        totals = {0, *(self._totals if self._per_score else ())}
        return min(self._for_score(self.score(total)) for total in totals if total is not None)


def _denominator(values: Iterable[Score | None]) -> int:
    return lcm(*{value.denominator for value in values if value is not None})
