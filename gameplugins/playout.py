"""Which random stream each step of a match gets, so that a secret and the moves replay it.

`seq` is the number of moves made so far: the first move has 0. The names of the streams are
part of every stored match, and never change.
"""

import hmac
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from gameplugins.contract import Bot, Move, Options, Play, Rng, Seating, Step, _

MOVE_LIMIT = 200_000


class EndlessMatch(RuntimeError):
    """A match of bots that was still going at the limit of moves."""


class SeatMove(NamedTuple):
    seat: int
    move: Move


@dataclass(frozen=True)
class Playout:
    state: Any  # as the match ended
    moves: tuple[SeatMove, ...]


def setup_rng(secret: bytes) -> Rng:
    return Rng(secret, "setup")


def move_rng(secret: bytes, seq: int) -> Rng:
    return Rng(secret, f"move:{seq}")


def bot_rng(secret: bytes, seq: int) -> Rng:
    """Apart from the game's streams, so that a bot's thinking never changes the dice.

    Bots get a secret of their own, or `rng.stream("deal:1")` would show them the deal.
    """
    return Rng(hmac.digest(secret, b"bots", "sha256"), f"bot:{seq}")


def replay(
    play: Play[Any, Any],
    options: Options,
    seating: Seating,
    secret: bytes,
    moves: Iterable[tuple[int, Move]],
) -> Iterator[Step[Any]]:
    """The set-up, then one step for each `(seat, move)`. Raises `IllegalMove` on a false log."""
    step = play.setup(options, seating, setup_rng(secret))
    yield step
    for seq, (seat, move) in enumerate(moves):
        step = play.apply(step.state, seat, move, move_rng(secret, seq))
        yield step


def bot_move(play: Play[Any, Any], state: Any, seat: int, bot: Bot, rng: Rng) -> Move:
    """What the bot chooses, from no more than its seat can see."""
    return bot.choose(play.view(state, seat), play.legal_moves(state, seat), rng)


def play_match(
    play: Play[Any, Any],
    options: Options,
    seating: Seating,
    secret: bytes,
    bots: Sequence[Bot],
    *,
    move_limit: int = MOVE_LIMIT,
) -> Playout:
    """A whole match with one bot in each seat. Of several seats to move, the first listed goes."""
    state = play.setup(options, seating, setup_rng(secret)).state
    moves: list[SeatMove] = []
    for seq in count():
        turn = play.turn(state)
        if turn is None:
            break
        if seq == move_limit:
            raise EndlessMatch(_("The match had not ended after %(n)s moves.") % {"n": seq})
        seat = turn.seats[0]
        move = bot_move(play, state, seat, bots[seat], bot_rng(secret, seq))
        state = play.apply(state, seat, move, move_rng(secret, seq)).state
        moves.append(SeatMove(seat, move))
    return Playout(state, tuple(moves))
