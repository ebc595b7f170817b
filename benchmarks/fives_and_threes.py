"""The strength and cost of the bots of fives and threes.

    python -m benchmarks.fives_and_threes [--matches 1000] [--seed 1]

Each secret is played twice with the seats exchanged, so both bots get every deal. Exits with 1 if
the target is missed.
"""

import argparse
import math
import sys
import time
from dataclasses import dataclass, field

from benchmarks.timing import exit_status
from gameplugins.contract import Bot, Seating
from gameplugins.fives_and_threes.game import FivesAndThrees
from gameplugins.playout import play_match
from gameplugins.simulate import margin, match_secret

GAME = FivesAndThrees()
BOTS = GAME.play.bots

# The options, the opponent of `hard`, the share of --matches to play, and the target.
CONTESTS = [
    ({}, "greedy", 1, 0.70),
    ({}, "random", 0.1, None),
    ({"partners": True}, "greedy", 0.1, None),
]


@dataclass
class Timed:
    bot: Bot
    costs_ms: list[float] = field(default_factory=list)

    def choose(self, view, legal_moves, rng):
        began = time.process_time()
        move = self.bot.choose(view, legal_moves, rng)
        self.costs_ms.append(1000 * (time.process_time() - began))
        return move


def wins_from_both_sides(bot: Bot, opponent: Bot, changes: dict, secrets: int, seed: int) -> int:
    options = GAME.options_type(**changes)
    seating = Seating(seats=2 * GAME.seats_per_side(options), sides=2)
    wins = 0
    for number in range(secrets):
        for side in (0, 1):
            seated = [bot if seat % 2 == side else opponent for seat in range(seating.seats)]
            ended = play_match(GAME.play, options, seating, match_secret(seed, number), seated)
            wins += GAME.score(options, 2, GAME.play.hands(ended.state)).places[side] == 1
    return wins


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    met = []
    for changes, opponent, share, target in CONTESTS:
        secrets, hard = max(1, round(given.matches * share / 2)), Timed(BOTS["hard"])
        wins = wins_from_both_sides(hard, BOTS[opponent], changes, secrets, given.seed)
        played, costs = 2 * secrets, sorted(hard.costs_ms)
        print(
            f"hard against {opponent} {changes or ''}: {wins / played:.1%} ± "
            f"{margin(wins, played):.1%} of {played}; {sum(costs) / len(costs):.1f} ms a move, "
            f"99% under {costs[math.ceil(0.99 * len(costs)) - 1]:.0f} ms",
            flush=True,
        )
        met.append(wins / played >= (target or 0))
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
