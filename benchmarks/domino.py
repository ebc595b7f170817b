"""Domino's speed beside OpenSpiel's, and the strength and cost of its bots.

    python -m benchmarks.domino [--matches 1000]

Needs the `open_spiel` package. The default takes about ten minutes of CPU. Exits with 1 if a
target is missed.
"""

import argparse
import json
import random
import sys
from functools import partial

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401 (registers the game)

from benchmarks.timing import best_ms, exit_status
from gameplugins.contract import Json, Play, Seating
from gameplugins.domino.game import Domino
from gameplugins.playout import move_rng, play_match, replay, setup_rng
from gameplugins.simulate import simulate

StoredTurn = tuple[str, int, Json]  # a state as it is stored, a seat and its move

GAME = Domino()
PLAY = GAME.play
TWO = Seating(seats=2, sides=2)
ONE_HAND = GAME.options_type(max_hands=1)
OPEN_SPIEL = pyspiel.load_game("python_block_dominoes")
SEED = 1
BOT_BUDGET_IN_HANDS = 500

# The options, the opponents of `hard`, the share of --matches to play, and the target.
CONTESTS = [
    ({}, ["greedy"], 1, 0.87),
    ({}, ["random"], 1, 0.95),
    ({"max_hands": 1}, ["greedy"], 1, None),
    ({"scoring": "collect"}, ["greedy"], 0.1, None),
    ({"partners": True}, ["greedy"], 0.1, None),
    ({}, ["greedy"] * 3, 0.1, None),
]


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
    matches = parser.parse_args().matches

    ours, theirs = best_ms(our_hand, their_hand, times=1000)
    print(f"A random hand: {ours:.3f} ms, OpenSpiel {theirs:.3f} ms ({theirs / ours:.2f} times)")
    met = [ours < theirs]
    compare_early_and_late()
    for changes, opponents, share, target in CONTESTS:
        count = max(1, round(matches * share))
        bots = simulate(GAME, GAME.options_type(**changes), ["hard", *opponents], count, SEED).bots
        hard, slowest = bots[0], max(bot.p99_move_ms for bot in bots)
        print(
            f"hard against {', '.join(opponents)} {changes or ''}: "
            f"{hard.win_rate:.1%} ± {hard.margin:.1%} of {count}; {hard.mean_move_ms:.1f} ms a "
            f"move, 99% under {slowest:.0f} ms ({slowest / theirs:.0f} OpenSpiel hands)",
            flush=True,
        )
        met += [hard.win_rate >= (target or 0), slowest < BOT_BUDGET_IN_HANDS * theirs]
    return exit_status(met)


if __name__ == "__main__":
    sys.exit(main())
