"""Bots play seeded matches against each other, to measure their strength and their cost."""

import hashlib
import math
import time
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from gameplugins.contract import Bot, Game, InvalidInput, Move, Options, Play, Rng, Seating, View, _
from gameplugins.playout import play_match

Z_95 = 1.96


@dataclass(frozen=True)
class BotResult:
    name: str
    wins: float  # a shared win is split
    win_rate: float  # from 0 to 1
    margin: float  # the true rate is within this of `win_rate`, with 95% confidence
    mean_move_ms: float  # CPU time in `choose`
    p99_move_ms: float


@dataclass(frozen=True)
class Simulation:
    matches: int
    bots: tuple[BotResult, ...]  # in the order given


class TimedBot:
    """Plays as `bot` does, and keeps the CPU time of each move."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds = array("d")

    def choose(self, view: View, legal_moves: Sequence[Move], rng: Rng) -> Move:
        started = time.process_time()
        move = self.bot.choose(view, legal_moves, rng)
        self.seconds.append(time.process_time() - started)
        return move

    def result(self, name: str, wins: Fraction, matches: int) -> BotResult:
        costs = sorted(self.seconds) or [0.0]
        return BotResult(
            name=name,
            wins=float(wins),
            win_rate=float(wins / matches),
            margin=margin(float(wins), matches),
            mean_move_ms=1000 * sum(costs) / len(costs),
            p99_move_ms=1000 * costs[math.ceil(0.99 * len(costs)) - 1],
        )


def simulate(
    game: Game[Any, Any],
    options: Options,
    bot_names: Sequence[str],
    matches: int,
    seed: int,
    on_match: Callable[[], object] | None = None,
) -> Simulation:
    """Plays `matches` matches, moving every bot on by one seat after each.

    With partners, name a bot for each side, or one for each seat: partners then split a win.
    Raises `InvalidInput` for a game, bots or a number of matches that can't be played.
    """
    play = game.play
    if play is None:
        raise InvalidInput(_("%(game)s has no bots: it only keeps scores.") % {"game": game.key})
    if matches < 1:
        raise InvalidInput(_("Play at least one match."))
    contenders = [TimedBot(_bot(play, name)) for name in bot_names]
    wins = dict.fromkeys(contenders, Fraction(0))
    seating = _seating(game, options, len(contenders))
    for number in range(matches):
        seated = [contenders[(seat + number) % len(contenders)] for seat in range(seating.seats)]
        state = play_match(play, options, seating, match_secret(seed, number), seated).state
        places = game.score(options, seating.sides, play.hands(state)).places
        winners = [each for seat, each in enumerate(seated) if places[seat % seating.sides] == 1]
        for winner in winners:
            wins[winner] += Fraction(1, len(winners))
        if on_match:
            on_match()
    named = zip(bot_names, contenders, strict=True)
    return Simulation(matches, tuple(bot.result(name, wins[bot], matches) for name, bot in named))


def match_secret(seed: int, number: int) -> bytes:
    """Anyone can work this out, so it is for simulations and tests, never for people's matches."""
    return hashlib.sha256(f"simulate/{seed}/{number}".encode()).digest()


def margin(wins: float, matches: int) -> float:
    """The far end of the 95% Wilson interval, which stays honest at no wins and at all wins."""
    rate = wins / matches
    weight = Z_95**2 / matches
    centre = (rate + weight / 2) / (1 + weight)
    spread = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return abs(centre - rate) + spread


def _bot(play: Play[Any, Any], name: str) -> Bot:
    if name not in play.bots:
        raise InvalidInput(
            _('There is no bot called "%(name)s". Choose from: %(names)s.')
            % {"name": name, "names": ", ".join(play.bots)}
        )
    return play.bots[name]


def _seating(game: Game[Any, Any], options: Options, bots: int) -> Seating:
    per_side = game.seats_per_side(options)
    by_side = {sides: sides for sides in game.sides(options)}
    by_seat = {sides * per_side: sides for sides in game.sides(options)}
    sides_for = by_seat | by_side
    if bots not in sides_for:
        raise InvalidInput(
            _("The number of bots can't be %(given)s with these options. It can be: %(counts)s.")
            % {"given": bots, "counts": ", ".join(map(str, sorted(sides_for)))}
        )
    return Seating(seats=sides_for[bots] * per_side, sides=sides_for[bots])
