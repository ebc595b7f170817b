"""One bot against another, with every series of deals played from both sides."""

import math
import time
from dataclasses import dataclass, field

from gameplugins.contract import Bot, Game, Json, Seating
from gameplugins.playout import play_match
from gameplugins.simulate import margin, match_secret


@dataclass
class Timed:
    bot: Bot
    costs_ms: list[float] = field(default_factory=list)

    def choose(self, view, legal_moves, rng):
        began = time.process_time()
        move = self.bot.choose(view, legal_moves, rng)
        self.costs_ms.append(1000 * (time.process_time() - began))
        return move


@dataclass(frozen=True)
class Outcome:
    wins: float  # a shared win is split
    matches: int
    mean_move_ms: float
    p99_move_ms: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.matches

    def __str__(self) -> str:
        return (
            f"{self.win_rate:.1%} ± {margin(self.wins, self.matches):.1%} of {self.matches}; "
            f"{self.mean_move_ms:.1f} ms a move, 99% under {self.p99_move_ms:.0f} ms"
        )


def contest(
    game: Game, changes: Json, bot: Bot, opponent: Bot, matches: float, seed: int, sides: int = 2
) -> Outcome:
    """`bot` takes each side in turn, and `opponent` all the others."""
    options, timed = game.options_type(**changes), Timed(bot)
    seating = Seating(seats=sides * game.seats_per_side(options), sides=sides)
    secrets, wins = max(1, round(matches / sides)), 0.0
    for number in range(secrets):
        for side in range(sides):
            seated = [timed if seat % sides == side else opponent for seat in range(seating.seats)]
            ended = play_match(game.play, options, seating, match_secret(seed, number), seated)
            places = game.score(options, sides, game.play.hands(ended.state)).places
            wins += (places[side] == 1) / places.count(1)
    costs = sorted(timed.costs_ms)
    slow = costs[math.ceil(0.99 * len(costs)) - 1]
    return Outcome(wins, sides * secrets, sum(costs) / len(costs), slow)
