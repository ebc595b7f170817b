"""Whether a review tells good play from bad: the accuracy that it gives each bot.

    python -m benchmarks.reviews [--matches 100] [--seed 1]

In each game with reviews the bots meet in turn, from both seats, until each has played that many
matches. Exits with 1 unless every bot is more accurate than the one that is listed before it.
"""

import argparse
import math
import sys
import time
from itertools import count, pairwise
from statistics import fmean, stdev

from benchmarks.timing import exit_status
from gameplugins.contract import Game, Seating
from gameplugins.playout import play_match
from gameplugins.registry import registry
from gameplugins.reviews import accuracy, choices_in, mistakes
from gameplugins.simulate import Z_95, match_secret

SEATING = Seating(seats=2, sides=2)


def meeting(bots: list[str], number: int) -> tuple[str, str]:
    """Each run of as many matches as there are bots seats each bot once on either side."""
    run, first = divmod(number, len(bots))
    return bots[first], bots[(first + 1 + run % (len(bots) - 1)) % len(bots)]


def ranks_its_bots(game: Game, matches: int, seed: int) -> bool:
    play, options, bots = game.play, game.options_type(), list(game.play.bots)
    accuracies = {bot: [] for bot in bots}
    marked, chosen, seconds = dict.fromkeys(bots, 0), dict.fromkeys(bots, 0), []
    for number in count():
        if min(map(len, accuracies.values())) >= matches:
            break
        seated, table = meeting(bots, number), (play, options, SEATING, match_secret(seed, number))
        moves = play_match(*table, [play.bots[bot] for bot in seated]).moves
        began = time.process_time()
        choices = list(choices_in(*table, moves))
        seconds.append(time.process_time() - began)
        for seat, bot in enumerate(seated):
            if (found := accuracy(choices, seat)) is not None:
                accuracies[bot].append(found)
            chosen[bot] += sum(choice.seat == seat for choice in choices)
            marked[bot] += sum(choice.seat == seat for choice in mistakes(choices))

    print(f"{game.key}: {len(seconds)} matches, {fmean(seconds):.1f} s for each review")
    for bot, found in accuracies.items():
        margin = Z_95 * stdev(found) / math.sqrt(len(found))
        print(
            f"  {bot:8} accuracy {fmean(found):.1f} ± {margin:.1f} in {len(found)} matches; "
            f"{marked[bot] / chosen[bot]:.1%} of its choices are mistakes",
            flush=True,
        )
    return all(weaker < stronger for weaker, stronger in pairwise(map(fmean, accuracies.values())))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.matches < 2:
        parser.error("A margin takes at least 2 matches.")
    games = [game for game in registry().games.values() if game.play and game.play.judges_moves]
    return exit_status([ranks_its_bots(game, given.matches, given.seed) for game in games])


if __name__ == "__main__":
    sys.exit(main())
