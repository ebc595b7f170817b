"""One bot against another, with every series of deals played from each side."""

from dataclasses import dataclass
from fractions import Fraction

from gameplugins.contract import Bot, Game, Json, Seating
from gameplugins.playout import play_match
from gameplugins.simulate import BotResult, TimedBot, match_secret


@dataclass(frozen=True)
class Outcome:
    matches: int
    bot: BotResult

    def __str__(self) -> str:
        bot = self.bot
        return (
            f"{bot.win_rate:.1%} ± {bot.margin:.1%} of {self.matches}; "
            f"{bot.mean_move_ms:.1f} ms a move, 99% under {bot.p99_move_ms:.0f} ms"
        )


def contest(
    game: Game, changes: Json, bot: Bot, opponent: Bot, matches: float, seed: int, sides: int = 2
) -> Outcome:
    """`bot` takes each side in turn, and `opponent` all the others."""
    options, timed = game.options_type(**changes), TimedBot(bot)
    seating = Seating(seats=sides * game.seats_per_side(options), sides=sides)
    secrets, wins = max(1, round(matches / sides)), Fraction(0)
    for number in range(secrets):
        for side in range(sides):
            seated = [timed if seat % sides == side else opponent for seat in range(seating.seats)]
            ended = play_match(game.play, options, seating, match_secret(seed, number), seated)
            places = game.score(options, sides, game.play.hands(ended.state)).places
            wins += Fraction(places[side] == 1, places.count(1))
    played = sides * secrets
    return Outcome(played, timed.result(type(bot).__name__, wins, played))
