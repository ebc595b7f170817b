"""The strength and cost of the bots of both Roll Six Agains and Kerno.

    python -m benchmarks.dice_bots [--matches 1000]

Needs the `open_spiel` package, whose random domino hands are the yardstick. The default takes
about four minutes of CPU. Exits with 1 if a target is missed.
"""

import argparse
import gc
import json
import subprocess
import sys

from benchmarks.domino import BOT_BUDGET_IN_HANDS, hosting_ms, their_hand
from benchmarks.timing import best_ms, exit_status
from gameplugins.contract import Game, Seating
from gameplugins.kerno.game import Kerno
from gameplugins.playout import play_match, replay
from gameplugins.roll_six_again.game import RollSixAgain1, RollSixAgain2
from gameplugins.simulate import TimedBot, simulate

ONE, TWO, KERNO = GAMES = RollSixAgain1(), RollSixAgain2(), Kerno()
PAIR = Seating(seats=2, sides=2)
SECRET = b"dice"
SEED = 1

# The game, its options, the bots, the multiple of --matches to play, and the first bot's target.
CONTESTS = [
    (ONE, {}, ["hard", "steady"], 1, 0.85),
    (ONE, {"reshuffle": True}, ["hard", "steady"], 1, 0.58),
    (ONE, {}, ["steady", "random"], 1, 0),
    (TWO, {}, ["hard", "steady"], 10, 0.5),
    (TWO, {}, ["steady", "random"], 1, 0),
    (KERNO, {}, ["hard", "steady"], 1, 0.65),
    (KERNO, {}, ["steady", "random"], 1, 0),
    (KERNO, {}, ["hard", "steady", "steady", "steady"], 0.3, 0),
]


def slowest_cold_move_ms(key: str, bot: str) -> float:
    """The dearest move of a first match. In a new process, that pays for building tables."""
    game = next(game for game in GAMES if game.key == key)
    timed = TimedBot(game.play.bots[bot])
    gc.freeze()  # as a server does, or some move pays for a search through all that is loaded
    play_match(game.play, game.options_type(), PAIR, SECRET, [timed] * 2)
    return 1000 * max(timed.seconds)


def in_a_new_process(key: str, bot: str) -> float:
    command = [sys.executable, "-m", "benchmarks.dice_bots", "--cold", key, bot]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def early_and_late_ms(game: Game) -> list[float]:
    """A host's work for one move, in the first and the last fifth of twenty matches."""
    play, options = game.play, game.options_type()
    early, late = [], []
    for secret in (b"%d" % number for number in range(20)):
        moves = play_match(play, options, PAIR, secret, [play.bots["steady"]] * 2).moves
        steps = replay(play, options, PAIR, secret, moves)
        turns = [
            (json.dumps(play.dump(step.state)), *made)
            for step, made in zip(steps, moves, strict=False)
        ]
        early += turns[: len(turns) // 5]
        late += turns[-len(turns) // 5 :]

    return hosting_ms(play, early, late, times=500)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--cold", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.cold:
        print(slowest_cold_move_ms(*arguments.cold))
        return 0

    [yardstick] = best_ms(their_hand, times=1000)
    budget = BOT_BUDGET_IN_HANDS * yardstick
    print(f"A random OpenSpiel hand: {yardstick:.3f} ms")
    met = []
    for game in GAMES:
        cold = max(in_a_new_process(game.key, bot) for bot in ("steady", "hard"))
        early, late = early_and_late_ms(game)
        print(
            f"{game.key}: load, move, view and store {early:.2f} ms early, {late:.2f} ms late; "
            f"slowest bot move in a new process {cold:.0f} ms"
        )
        met.append(cold < budget)
    for game, changes, names, share, target in CONTESTS:
        count = max(1, round(arguments.matches * share))
        bots = simulate(game, game.options_type(**changes), names, count, SEED).bots
        print(
            f"{game.key} {changes or ''} {' against '.join(names[:2])}, {len(names)} players: "
            f"{bots[0].win_rate:.1%} ± {bots[0].margin:.1%} of {count}"
        )
        for bot in bots[:2]:
            cost = bot.p99_move_ms
            print(f"  {bot.name}: 99% under {cost:.3f} ms ({cost / yardstick:.2f} OpenSpiel hands)")
        met += [bots[0].win_rate >= target, *(bot.p99_move_ms < budget for bot in bots)]
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
