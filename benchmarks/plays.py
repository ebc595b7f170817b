"""Ten times the plays must import in at most twelve times the time and memory.

python -m benchmarks.plays
"""

import datetime
import json
import random
import sys
import tracemalloc
from itertools import count

from benchmarks.scratch_site import scratch_site
from benchmarks.timing import exit_status, is_at_most, print_growth, seconds

SMALL, LARGE = 1000, 10_000
MOST_GROWTH = 12
REPEATS = 3
CLUBS = count(1)


def export(plays: int) -> bytes:
    """As BG Stats writes one. Players and games grow with the plays, and half have no scores."""
    rng = random.Random(plays)
    players, games = range(1, plays // 20 + 1), range(1, plays // 25 + 1)
    first = datetime.datetime.fromisoformat("2015-01-01 20:00")

    def play(number: int) -> dict[str, object]:
        seated, is_scored = rng.sample(players, rng.randint(1, 6)), rng.random() < 0.5
        scores = [str(rng.randrange(100)) if is_scored else None for _player in seated]
        return {
            "uuid": f"{number:036}",
            "playDate": str(first + datetime.timedelta(hours=8 * number)),
            "gameRefId": rng.choice(games),
            "playerScores": [
                {"playerRefId": player, "score": score, "winner": player == seated[0]}
                for player, score in zip(seated, scores, strict=True)
            ],
        }

    return json.dumps(
        {
            "players": [{"id": each, "name": f"Player {each}"} for each in players],
            "games": [{"id": each, "name": f"Game {each}"} for each in games],
            "plays": [play(number) for number in range(plays)],
        }
    ).encode()


def import_into_a_new_club(content: bytes) -> None:
    """Reading, planning and saving. The ratings are rebuilt afterwards, by a worker."""
    from league.files import read_plays
    from league.queries.access import SYSTEM
    from league.services.clubs import create_club
    from league.services.imports import import_plays

    club, parsed = create_club(f"Club {next(CLUBS)}", by=SYSTEM), read_plays(content)
    assert import_plays(club, parsed, by=SYSTEM).new_results == len(parsed.plays)


def peak_megabytes(content: bytes) -> float:
    tracemalloc.start()
    import_into_a_new_club(content)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def main() -> int:
    with scratch_site():
        import_into_a_new_club(export(200))  # so that neither size pays for loading code
        files = export(SMALL), export(LARGE)
        print(f"{'Plays:':40}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
        times = [
            [seconds(lambda content=content: import_into_a_new_club(content)) for content in files]
            for _repeat in range(REPEATS)
        ]
        met = [is_at_most(print_growth("CPU time", times), MOST_GROWTH)]
        small, large = map(peak_megabytes, files)
        print(f"{'Python memory at its peak':40}{small:7.1f} MB{large:7.1f} MB{large / small:8.2f}")
        met.append(is_at_most(large / small, MOST_GROWTH))
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
