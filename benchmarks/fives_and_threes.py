"""The strength and cost of the bots of fives and threes.

    python -m benchmarks.fives_and_threes [--matches 1000] [--seed 1]

Each secret is played twice with the seats exchanged, so both bots get every deal. Exits with 1 if
the target is missed.
"""

import argparse
import sys

from benchmarks.contests import contest
from benchmarks.timing import exit_status
from gameplugins.fives_and_threes.game import FivesAndThrees

GAME = FivesAndThrees()
BOTS = GAME.play.bots

# The options, the opponent of `hard`, the share of --matches to play, and the target.
CONTESTS = [
    ({}, "greedy", 1, 0.70),
    ({}, "random", 0.1, None),
    ({"partners": True}, "greedy", 0.1, None),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    met = []
    for changes, opponent, share, target in CONTESTS:
        matches = given.matches * share
        outcome = contest(GAME, changes, BOTS["hard"], BOTS[opponent], matches, given.seed)
        print(f"hard against {opponent} {changes or ''}: {outcome}", flush=True)
        met.append(outcome.bot.win_rate >= (target or 0))
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
