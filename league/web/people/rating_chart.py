"""A rating over time, laid out in percentages so that its labels keep their size on a phone."""

import datetime
import math
from dataclasses import dataclass

History = list[tuple[datetime.date, int]]

STEPS = (25, 50, 100, 200, 500, 1000)
MOST_GRID_LINES = 5
MOST_ROWS = 12


@dataclass(frozen=True)
class RatingChart:
    line: str  # a polyline's points, in a box of 100 by 100
    grid: list[tuple[int, str]]  # a rating and how far down it lies
    end: str  # how far down the line ends
    lowest: int
    highest: int
    rows: History  # the text alternative: evenly spread, with the first and the last


def chart_of(history: History) -> RatingChart | None:
    """None until there are two days to draw a line between."""
    if len(history) < 2:
        return None
    ratings = [rating for _day, rating in history]
    lowest, highest = min(ratings), max(ratings)
    fitting = (x for x in STEPS if highest // x + 1 - lowest // x < MOST_GRID_LINES)
    step = next(fitting, STEPS[-1])
    bottom, top = lowest // step * step, (highest // step + 1) * step
    first, span = history[0][0], (history[-1][0] - history[0][0]).days

    def down(rating: int) -> str:
        return f"{100 * (top - rating) / (top - bottom):.1f}"

    every = math.ceil((len(history) - 1) / (MOST_ROWS - 1))
    return RatingChart(
        line=" ".join(f"{100 * (day - first).days / span:.1f},{down(x)}" for day, x in history),
        grid=[(rating, down(rating)) for rating in range(bottom, top + 1, step)],
        end=down(ratings[-1]),
        lowest=lowest,
        highest=highest,
        rows=[*history[:-1:every], history[-1]],
    )
