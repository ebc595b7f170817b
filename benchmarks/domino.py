"""Domino's speed beside OpenSpiel's, and the strength and cost of its bots.

    python -m benchmarks.domino [--matches 1000] [--seed 1] [--contests NAME ...]

Needs the `open_spiel` package, and a C compiler for the yardstick. The default takes about an
hour and a half of CPU. `--contests` with no name measures only the speed. Exits with 1 if a
target is missed.
"""

import argparse
import json
import random
import sys
from functools import partial
from typing import NamedTuple

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 (registers the game)

from benchmarks.contests import contest
from benchmarks.timing import best_ms, exit_status
from benchmarks.yardstick import Yardstick
from gameplugins.contract import Json, Play, Seating
from gameplugins.domino.game import Domino
from gameplugins.playout import move_rng, play_match, replay, setup_rng

StoredTurn = tuple[str, int, Json]  # a state as it is stored, a seat and its move

GAME = Domino()
PLAY = GAME.play
TWO = Seating(seats=2, sides=2)
ONE_HAND = GAME.options_type(max_hands=1)
OPEN_SPIEL = pyspiel.load_game("python_block_dominoes")
BOTS = {**PLAY.bots, "yardstick": Yardstick()}
BOT_BUDGET_IN_HANDS = 1000

RULES = {book.key: book.options for book in GAME.rule_books}
PENALTY, COLLECT, SPANISH = RULES["penalty-100"], RULES["collect-121"], RULES["spanish"]


class Contest(NamedTuple):
    bot: str
    opponent: str
    options: Json
    share: float  # of --matches
    target: float = 0
    sides: int = 2


CONTESTS = {
    "hard-yardstick": Contest("hard", "yardstick", PENALTY, 1, target=0.60),
    "hard-yardstick-spanish": Contest("hard", "yardstick", SPANISH, 0.4, target=0.58),
    "hard-yardstick-collect": Contest("hard", "yardstick", COLLECT, 0.1),
    "hard-greedy": Contest("hard", "greedy", PENALTY, 1, target=0.90),
    "hard-greedy-one-hand": Contest("hard", "greedy", {"max_hands": 1}, 1),
    "hard-greedy-collect": Contest("hard", "greedy", COLLECT, 0.1),
    "hard-greedy-pairs": Contest("hard", "greedy", {"partners": True}, 0.1),
    "hard-three-greedy": Contest("hard", "greedy", PENALTY, 0.1, sides=4),
    "hard-random": Contest("hard", "random", PENALTY, 1, target=0.95),
    "hard-steady": Contest("hard", "steady", PENALTY, 0.2),
    "steady-yardstick": Contest("steady", "yardstick", PENALTY, 0.2),
    "steady-greedy": Contest("steady", "greedy", PENALTY, 1),
    "steady-greedy-spanish": Contest("steady", "greedy", SPANISH, 0.4),
}


def our_hand(number: int) -> None:
    secret, chooser = b"%d" % number, random.Random(number)
    state = PLAY.setup(ONE_HAND, TWO, setup_rng(secret)).state
    seq = 0
    while turn := PLAY.turn(state):
        seat = turn.seats[0]
        move = chooser.choice(PLAY.legal_moves(state, seat))
        state = PLAY.apply(state, seat, move, move_rng(secret, seq)).state
        seq += 1


def their_hand(number: int) -> None:
    chooser = random.Random(number)
    state = OPEN_SPIEL.new_initial_state()
    for tile in chooser.sample(range(28), 14):  # far cheaper than asking for its chance outcomes
        state.apply_action(tile)
    while not state.is_terminal():
        state.apply_action(chooser.choice(state.legal_actions()))


def hosting_ms(play: Play, *samples: list[StoredTurn], times: int) -> list[float]:
    """For each sample, a host's work for one move: to load, move, view and store."""

    def host(turns: list[StoredTurn], number: int) -> str:
        stored, seat, move = turns[number % len(turns)]
        state = play.apply(play.load(json.loads(stored)), seat, move, move_rng(b"host", 0)).state
        return json.dumps([play.dump(state), play.view(state, seat)])

    return best_ms(*(partial(host, turns) for turns in samples), times=times)


def compare_early_and_late() -> None:
    """A host's work for one move, in the second and the last hand of the longest match."""
    options = GAME.options_type(target=1000)
    moves = play_match(PLAY, options, TWO, b"long", [PLAY.bots["greedy"]] * 2).moves
    states = [step.state for step in replay(PLAY, options, TWO, b"long", moves)]

    def stored_turns(hand: int) -> list[StoredTurn]:
        turns = zip(states, moves, strict=False)
        return [(json.dumps(PLAY.dump(s)), *made) for s, made in turns if s.deal.number == hand]

    hands = (2, states[-1].deal.number)
    samples = [stored_turns(hand) for hand in hands]
    costs = hosting_ms(PLAY, *samples, times=300)
    for hand, turns, cost in zip(hands, samples, costs, strict=True):
        print(f"Hand {hand}: load, move, view and store {cost:.2f} ms; {len(turns[-1][0])} bytes")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--contests",
        nargs="*",
        choices=CONTESTS,
        default=list(CONTESTS),
        metavar="NAME",
        help="any of %(choices)s (default: all)",
    )
    given = parser.parse_args()

    ours, theirs = best_ms(our_hand, their_hand, times=1000)
    print(f"A random hand: {ours:.3f} ms, OpenSpiel {theirs:.3f} ms ({theirs / ours:.2f} times)")
    met = [ours < theirs]
    compare_early_and_late()
    for name in given.contests:
        bot, opponent, options, share, target, sides = CONTESTS[name]
        matches = given.matches * share
        outcome = contest(GAME, options, BOTS[bot], BOTS[opponent], matches, given.seed, sides)
        hands = outcome.bot.p99_move_ms / theirs
        print(f"{name}: {outcome} ({hands:.0f} OpenSpiel hands)", flush=True)
        met += [outcome.bot.win_rate >= target, hands < BOT_BUDGET_IN_HANDS]
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
