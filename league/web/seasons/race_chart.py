"""The season's race as the lines of a chart. Positions are percentages, written out for SVG."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log10

from league.queries.seasons.table import SeasonTable, race_of

GRID_STEPS = 4


@dataclass(frozen=True)
class Racer:
    name: str
    points: list[Fraction]
    path: str


@dataclass(frozen=True)
class RaceChart:
    racers: list[Racer]
    grid: list[tuple[Fraction, str]]  # a round figure, and its height


def race_chart(table: SeasonTable) -> RaceChart | None:
    """None until there are two sessions to draw a line between. Better is always higher up."""
    if len(table.sessions) < 2 or not table.lines:
        return None
    race = race_of(table)
    figures = [figure for points in race.values() for figure in points]
    step = _round_step((max(figures) - min(figures)) / GRID_STEPS or Fraction(1))
    lowest = floor(min(figures) / step)
    highest = max(ceil(max(figures) / step), lowest + 1)

    def height(figure: Fraction) -> str:
        share = (figure / step - lowest) / (highest - lowest)
        return f"{float(100 * (share if table.low_wins else 1 - share)):.1f}"

    def path(points: list[Fraction]) -> str:
        apart = 100 / (len(points) - 1)
        return " ".join(f"{index * apart:.1f},{height(each)}" for index, each in enumerate(points))

    leaders = [(x.name, race[x.row.player]) for x in table.lines if x.row.player in race]
    return RaceChart(
        [Racer(name, points, path(points)) for name, points in leaders],
        [(step * each, height(step * each)) for each in range(lowest, highest + 1)],
    )


def _round_step(least: Fraction) -> Fraction:
    power = Fraction(10) ** floor(log10(least))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least)
