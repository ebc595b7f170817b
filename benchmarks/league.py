"""Ten years of a large club must not slow down the tenth, and ratings must rebuild quickly.

    python -m benchmarks.league [--evenings N] [--tables N]

Builds two scratch SQLite databases: one with ten seasons, and one with only the last of them.
With the default 50 evenings a season at 40 tables, that is 500 players and 100,000 matches.
"""

import argparse
import sys
from statistics import median

from benchmarks.scratch_site import scratch_site
from benchmarks.timing import exit_status, is_at_most, print_growth, seconds

YEARS = 10
MOST_GROWTH, MOST_OVERHEAD = 2, 3
REPEATS, REBUILDS = 5, 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=50, help="in a season (default: 50)")
    parser.add_argument("--tables", type=int, default=40, help="on an evening (default: 40)")
    size = vars(parser.parse_args())
    with scratch_site() as folder:
        from benchmarks.club_sites import ClubSite

        young = ClubSite(folder / "young.sqlite3", range(YEARS - 1, YEARS), **size)
        old = ClubSite(folder / "old.sqlite3", range(YEARS), **size)
        met = [time_the_rebuild(old), compare(young, old)]
    return exit_status(met)


def compare(young, old) -> bool:
    print(f"{'CPU time; matches:':40}{young.matches:>10,}{old.matches:>10,}{'ratio':>8}")
    ratios = [
        print_growth(name, [(young.time(name), old.time(name)) for _ in range(REPEATS)])
        for name in young.tasks()
    ]
    return is_at_most(max(ratios), MOST_GROWTH)


def time_the_rebuild(site) -> bool:
    site.connect()
    alone = site.openskill_alone()
    runs = [(seconds(alone), seconds(site.rebuild)) for _ in range(REBUILDS)]
    theirs, ours = (median(each) for each in zip(*runs, strict=True))
    ratio = median(whole / part for part, whole in runs)
    print(f"A full rebuild: {ours:.2f} s. Openskill alone: {theirs:.2f} s. Ratio: {ratio:.2f}")
    return is_at_most(ratio, MOST_OVERHEAD)


if __name__ == "__main__":
    sys.exit(main())
