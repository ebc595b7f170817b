"""Ten times the sessions must open in at most twelve times the time, with nothing cached.

python -m benchmarks.long_season
"""

import datetime
import random
import sys
from collections.abc import Callable

from benchmarks.scratch_site import scratch_site
from benchmarks.timing import exit_status, is_at_most, print_growth, seconds

SMALL, LARGE = 84, 840
MOST_GROWTH = 12
REPEATS = 3


def log(sessions: int) -> str:
    """Two rounds at two tables of four, from a club of thirty."""
    rng, first = random.Random(sessions), datetime.date(2010, 1, 1)
    rows = [
        f"{day},{number},{seat // 4 + 1},Player {player},{rng.randrange(100)}"
        for day in (first + datetime.timedelta(days=3 * n) for n in range(sessions))
        for number in (1, 2)
        for seat, player in enumerate(rng.sample(range(30), 8))
    ]
    return "\n".join(["date,round,table,player,score", *rows])


def opener(sessions: int) -> Callable[[], None]:
    from django.core.cache import cache

    from league.files import read_results
    from league.queries.access import SYSTEM
    from league.queries.seasons.table import race_of, season_table
    from league.services.clubs import create_club
    from league.services.imports import import_season_results
    from league.services.seasons.seasons import create_season

    season = create_season(create_club(f"Club {sessions}", by=SYSTEM), name="Ever", by=SYSTEM)
    import_season_results(season, read_results(log(sessions)), game="points", by=SYSTEM)

    def open_afresh() -> None:
        cache.clear()
        assert all(len(each) == sessions for each in race_of(season_table(season)).values())

    return open_afresh


def main() -> int:
    with scratch_site():
        openers = opener(SMALL), opener(LARGE)
        print(f"{'Sessions:':40}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
        times = [[seconds(each) for each in openers] for _repeat in range(REPEATS)]
        met = [is_at_most(print_growth("CPU time", times), MOST_GROWTH)]
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
