"""Standings for ten times the entries must take at most twelve times as long.

python -m benchmarks.standings
"""

import random
import sys

from benchmarks.timing import exit_status, is_at_most, mean_seconds, print_growth
from gameplugins.contract import Direction, places_by
from league.engine.records import ByeResult, Record, Result, SideResult
from league.engine.settings import MAX_ENTRIES
from league.engine.standings import TIEBREAKS, standings
from league.engine.standings_settings import StandingsSettings

ROUNDS = 9
SMALL, LARGE = 409, MAX_ENTRIES
MOST_GROWTH = 12
REPEATS = 9

CASES = {
    "two sides, default tie-breaks": (2, StandingsSettings()),
    "two sides, all tie-breaks": (2, StandingsSettings.parse({"tiebreaks": list(TIEBREAKS)})),
    "tables of four, by score": (4, StandingsSettings(rank_by="score")),
}


def played(entries: int, table_size: int) -> Record:
    """Penalty points at random tables, with 1% absent and 1% forfeiting in each round."""
    rng = random.Random(entries)
    everyone, rounds = tuple(range(entries)), tuple(range(1, ROUNDS + 1))
    results: list[Result] = []
    byes: list[ByeResult] = []
    for number in rounds:
        waiting = rng.sample(everyone, entries - entries // 100)
        while len(waiting) >= table_size:
            totals = [
                None if rng.random() < 0.01 else rng.randrange(130) for _ in range(table_size)
            ]
            places = places_by([-1000 if total is None else -total for total in totals])
            sides = tuple(
                SideResult((waiting.pop(),), total, place, forfeited=total is None)
                for total, place in zip(totals, places, strict=True)
            )
            results.append(Result(len(results), number, sides))
        byes += [ByeResult(entry, number) for entry in waiting]
    return Record(everyone, tuple(results), tuple(byes), rounds, Direction.LOWEST, "benchmark")


def seconds(record: Record, settings: StandingsSettings, calls: int) -> float:
    return mean_seconds(lambda _call: standings(record, settings), calls)


def main() -> int:
    print(f"{'CPU time, 9 rounds':40}{SMALL:>10}{LARGE:>10}{'ratio':>8}")
    ratios = []
    for name, (table_size, settings) in CASES.items():
        small, large = played(SMALL, table_size), played(LARGE, table_size)
        # For equally long, so that a busy spell weighs on both alike.
        runs = [(seconds(small, settings, 10), seconds(large, settings, 1)) for _ in range(REPEATS)]
        ratios.append(print_growth(name, runs))
    return exit_status([is_at_most(max(ratios), MOST_GROWTH)])


if __name__ == "__main__":
    sys.exit(main())
