"""Teaches domino's bots their instinct, by having it play against itself.

    python -m scripts.train_domino {two,pairs,more} [--steps N]

Each step deals a few hundred hands. Wherever a player has a choice, every move is played to the
end of the hand, and the network is nudged towards those that did better. It meets no other
player than itself. The weights are written to gameplugins/domino/bots/weights/.
"""

import argparse
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
from tqdm import trange

from gameplugins.contract import Json, Seating, View
from gameplugins.domino.bots import instinct
from gameplugins.domino.bots.features import features
from gameplugins.domino.bots.instinct import Choices, Layer
from gameplugins.domino.bots.lines import LinesOfPlay
from gameplugins.domino.bots.regional_notes import RegionalNotes
from gameplugins.domino.bots.win_chance import leads_gained, usual_hand
from gameplugins.domino.options import DominoOptions
from gameplugins.domino.play import DominoPlay
from gameplugins.double_six.bots.tile_masks import Bytes, Floats, Ints, code, first_slot
from gameplugins.double_six.tiles import TILES
from gameplugins.playout import setup_rng

COLLECT = {"scoring": "collect"}
PAIRS = {"partners": True}
SPANISH = PAIRS | COLLECT | {"hand_size": 7, "hand_winner": "out", "next_starter": "rotate"}
# For each network: its steps, and the seats and options that those take in turn.
COURSES: dict[str, tuple[int, list[tuple[int, Json]]]] = {
    "two": (4000, [(2, {})] * 5 + [(2, COLLECT)]),
    "pairs": (1500, [(4, SPANISH)] * 7 + [(4, PAIRS), (4, PAIRS | COLLECT)]),
    "more": (1000, [(3, {}), (4, {}), (3, COLLECT), (4, COLLECT), (4, {"hand_size": 7})]),
}
HIDDEN_SIZES = (96, 32)
DEALS = 300
RATE = 0.004
WARM_UP_STEPS = 50
TEMPERATURE = 0.025  # a move that is worse by this much of a hand's spread is made e times less
CURIOSITY = 0.1  # the share of moves, and of attention, that goes to any move alike


@dataclass
class Turn:
    """The choices that one turn gave in the main lines."""

    seat: int
    choices: Choices
    described: Bytes
    chances: Floats
    line_after: Ints  # the line that each of those moves went on in
    times: Ints  # for every line, main or not, how many lines it became


class Learner:
    """The network, trained with Adam on inputs that are scaled to a spread of 1."""

    def __init__(self, sample: Bytes, random: np.random.Generator) -> None:
        self.mean, self.scale = sample.mean(axis=1), 1 / (sample.std(axis=1) + 0.2)
        self.layers = [
            random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise((len(sample), *HIDDEN_SIZES, 1))
        ]
        self.moments = [np.zeros((2, *layer.shape), dtype=np.float32) for layer in self.layers]

    def for_plain_inputs(self) -> list[Layer]:
        """With the scaling worked into the first layer, as the bots use it."""
        first = self.layers[0][:-1] * self.scale[:, None]
        biases = self.layers[0][-1] - self.mean @ first
        return [np.vstack([first, biases], dtype=np.float32), *self.layers[1:]]

    def learn(self, described: Bytes, errors: Floats, rate: float) -> None:
        """One step of backpropagation. `errors` says how much too high each move's appeal is."""
        scaled = (described.T - self.mean.astype(np.float32)) * self.scale.astype(np.float32)
        inputs = [scaled]
        for layer in self.layers[:-1]:
            inputs.append(np.maximum(inputs[-1] @ layer[:-1] + layer[-1], 0))
        blame = errors.astype(np.float32)[:, None]
        parts = list(zip(self.layers, inputs, self.moments, strict=True))
        for layer, given, (mean, square) in reversed(parts):
            slope = np.vstack([given.T @ blame, blame.sum(axis=0)])
            if given is not scaled:
                blame = blame @ layer[:-1].T * (given > 0)
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            layer -= rate * mean / (np.sqrt(square) + 1e-3)


def dealt(view: View, random: np.random.Generator) -> LinesOfPlay:
    """Other deals at the table of this view."""
    options, counts = DominoOptions.parse(view["options"]), view["counts"]
    sets = random.permuted(np.tile([code(tile) for tile in TILES], (DEALS, 1)), axis=1)
    held = sets[:, : sum(counts)].reshape(DEALS, len(counts), -1).sum(axis=2).T
    lines = LinesOfPlay.at_the_deal(options, held, counts, view["stock"])
    lines.notes = RegionalNotes.so_far(view, options, DEALS)
    return lines


def play(
    layers: list[Layer], lines: LinesOfPlay, random: np.random.Generator
) -> tuple[LinesOfPlay, list[Turn]]:
    """Plays each deal's main line, and a side line for every move that wasn't made in it.

    A side line doesn't fork again.
    """
    seats, turns, idle = len(lines.held), [], 0
    is_main = np.ones(DEALS, dtype=bool)
    for turn in count():
        seat, opening = turn % seats, turn == 0
        available = lines.moves(seat)
        idle = 0 if opening or available.any() else idle + 1
        if idle == seats:
            break
        slot = first_slot(available)
        choices = Choices.of_openings(lines, seat) if opening else Choices.among(lines, available)
        if not choices:
            lines.play(seat, slot)
            continue

        # These have a value for each move.
        line, described = choices.moves.line, features(lines, seat, choices.moves)
        chances, in_main = choices.chances(instinct.appeal(layers, described)), is_main[line]
        curious = chances + CURIOSITY * in_main * (choices.evenly - chances)
        made = np.zeros(len(line), dtype=bool)
        made[choices.pick(curious, random.random(DEALS)[lines.deal])] = True
        tried = made | in_main

        # Each move that is tried goes on in a copy of its line. A line without a choice stays.
        tries = np.bincount(line[tried], minlength=len(slot))
        times = np.maximum(tries, 1)
        copies = np.flatnonzero(tries.repeat(times))
        main = choices.in_lines(is_main), described[:, in_main], chances[in_main]
        turns.append(Turn(seat, *main, copies[in_main[tried]], times))
        lines, slot, is_main = lines.repeated(times), slot.repeat(times), is_main.repeat(times)
        slot[copies], is_main[copies] = choices.slot[tried], (made & in_main)[tried]
        if opening:
            lines.lay(seat, *choices.moves[1:])
        else:
            lines.play(seat, slot)
    return lines, turns


def lessons(view: View, lines: LinesOfPlay, turns: list[Turn]) -> tuple[Bytes, Floats]:
    """The features of each move in the main lines, and how much too readily it is made.

    It works back from the ends of the lines. Before a fork, a line is worth what its branches
    are, each weighed by the chance of its move.
    """
    worth = leads_gained(view, lines.held, lines.notes)
    worth /= TEMPERATURE * usual_hand(lines.options).spread
    described, errors = [], []
    for turn in reversed(turns):
        choices, chances, side = turn.choices, turn.chances, turn.seat % len(worth)
        if len(chances):
            error = np.log(chances + 1e-30) - worth[side, turn.line_after]
            attention = choices.shares(chances + CURIOSITY * choices.evenly)
            # Only the differences between a line's moves matter, so their mean error is taken off.
            errors.append(attention * (error - choices.total(attention * error)))
            described.append(turn.described)
            worth[:, turn.line_after] *= chances
        worth = np.add.reduceat(worth, np.cumsum(turn.times) - turn.times, axis=1)
    return np.hstack(described), np.concatenate(errors)


def train(tables: list[tuple[int, Json]], steps: int) -> list[Layer]:
    random = np.random.default_rng(0)
    views = [first_view(*table) for table in tables]

    def practise(view: View, layers: list[Layer]) -> tuple[Bytes, Floats]:
        return lessons(view, *play(layers, dealt(view, random), random))

    # Random play gives the sample by which the inputs are scaled.
    first = dealt(views[0], random)
    inputs = len(features(first, 0, Choices.of_openings(first, 0).moves))
    no_idea = [np.zeros((inputs + 1, 1), dtype=np.float32)]
    learner = Learner(np.hstack([practise(view, no_idea)[0] for view in views]), random)
    for step in trange(steps):
        rate = RATE * min(1 - step / steps, (step + 1) / WARM_UP_STEPS)
        learner.learn(*practise(views[step % len(views)], learner.for_plain_inputs()), rate)
    return learner.for_plain_inputs()


def first_view(seats: int, changes: Json) -> View:
    """Of a match so long that no hand decides it."""
    options, rules = DominoOptions(**changes, target=1000), DominoPlay()
    seating = Seating(seats, seats // options.seats_per_side)
    return rules.view(rules.setup(options, seating, setup_rng(b"")).state, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kind", choices=COURSES)
    parser.add_argument("--steps", type=int)
    given = parser.parse_args()
    steps, tables = COURSES[given.kind]
    np.savez(instinct.WEIGHTS / f"{given.kind}.npz", *train(tables, given.steps or steps))


if __name__ == "__main__":
    main()
