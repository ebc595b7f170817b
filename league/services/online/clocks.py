"""Setting a play's clocks. `saving` writes them, and then queues what will be due soon."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from gameplugins.contract import Move, Turn
from league.config.workers import Task
from league.engine.online_settings import OnlineSettings
from league.models import PlayState
from league.queries.online.game_rules import stand_in
from league.services.enqueue import enqueue

# A bot has no clock, but one that hangs must not hold its table for ever.
BOT_PATIENCE = timedelta(minutes=5)
SECONDS_TO_READ_A_HAND = 4
REMIND_FROM_SECONDS = 3600
SECONDS_TO_COME_BACK = 30
# What is due later than this is left to the sweeper. Most turns end in a move long before
# their deadline, and so never cost a message.
SOON = timedelta(seconds=3)


def start_turn(
    play: PlayState,
    turn: Turn,
    now: datetime,
    *,
    after: tuple[int, Move] | None = None,
    new_hand: bool = False,
) -> None:
    """`after` is the seat and the move that led here."""
    settings, window = play.config, turn.window
    # Of several seats that move at once, the slower ones gain no time from the first.
    left_over = set(play.to_move) - {after[0]} if after else set()
    same_turn = not play.window_key and set(turn.seats) <= left_over
    runs_on = bool(after and play.people_to_move) and (
        window.key == play.window_key if window else same_turn
    )
    play.to_move, play.clock_set_at = list(turn.seats), now
    play.window_key = window.key if window else ""

    delay = _bot_delay(play, settings, turn, new_hand=new_hand)
    play.bot_due_at = now + delay if play.bots_to_move else None
    if not play.people_to_move:
        play.deadline, play.remind_at = now + delay + BOT_PATIENCE, None
    elif not runs_on:
        length = timedelta(seconds=window.seconds if window else settings.turn_seconds)
        is_long = length.total_seconds() >= REMIND_FROM_SECONDS
        play.deadline, play.remind_at = now + length, now + length / 2 if is_long else None

    if window and after and after[1].get("type") in window.paced:
        play.gap_ends_at = now + timedelta(seconds=window.gap)
    elif not runs_on:
        play.gap_ends_at = None


def stop_clocks(play: PlayState, status: PlayState.Status) -> None:
    play.status, play.to_move, play.window_key = status, [], ""
    play.deadline = play.gap_ends_at = play.bot_due_at = play.remind_at = None


def hold_clocks(play: PlayState, status: PlayState.Status) -> None:
    """Until `restart_clocks`."""
    play.status, play.clock_set_at = status, timezone.now()


def restart_clocks(play: PlayState, stopped_at: datetime, now: datetime) -> None:
    """Each has what was left on it, and a person at least a moment to find the page again."""
    lost = now - min(max(stopped_at, play.clock_set_at), now)
    least = timedelta(seconds=min(play.config.turn_seconds, SECONDS_TO_COME_BACK))
    play.deadline = play.deadline and max(play.deadline + lost, now + least)
    play.remind_at = play.remind_at and play.remind_at + lost
    play.bot_due_at = now if play.bots_to_move else None
    play.clock_set_at = now


def hand_to_bot(play: PlayState, seats: Iterable[int], bot: str) -> list[int]:
    """Returns the seats that a person had."""
    was_waiting = bool(play.people_to_move)
    taken = [seat for seat in seats if not play.bots[seat]]
    for seat in taken:
        play.bots[seat] = bot
    now = timezone.now()
    if was_waiting and play.bots_to_move:
        play.bot_due_at = now
    if was_waiting and not play.people_to_move:
        play.deadline, play.remind_at = now + BOT_PATIENCE, None
    return taken


def hand_back(play: PlayState, seats: Iterable[int]) -> None:
    """If it is their turn, they have a whole one."""
    was_waiting = bool(play.people_to_move)
    for seat in seats:
        play.bots[seat], play.timeouts[seat] = "", 0
    if not play.bots_to_move:
        play.bot_due_at = None
    if play.people_to_move and not was_waiting:
        since = timezone.now() if play.status == PlayState.Status.RUNNING else play.clock_set_at
        play.deadline = since + timedelta(seconds=play.config.turn_seconds)


def forfeit(play: PlayState, sides: Iterable[int], *, plays_on: bool = True) -> list[int]:
    """While two sides are left they play on, and a bot fills the empty seats, which it returns."""
    play.forfeited = sorted({*play.forfeited, *sides})
    if play.sides - len(play.forfeited) < 2 or not plays_on:
        stop_clocks(play, PlayState.Status.STOPPED)
        return []
    seats = [seat for seat in range(len(play.bots)) if seat % play.sides in play.forfeited]
    return hand_to_bot(play, seats, stand_in(play.game))


def queue_clocks(play: PlayState) -> None:
    if play.status != PlayState.Status.RUNNING:
        return
    if play.deadline and play.deadline - play.clock_set_at <= SOON:
        enqueue(Task.EXPIRE, play.match_id, play.seq, at=play.deadline)
    if play.bot_due_at and play.bot_due_at - play.clock_set_at <= SOON:
        enqueue(Task.MOVE_BOTS, play.match_id, play.seq, at=play.bot_due_at)


def _bot_delay(
    play: PlayState, settings: OnlineSettings, turn: Turn, *, new_hand: bool
) -> timedelta:
    seconds = settings.bot_delay_seconds
    if seconds and new_hand and not all(play.bots):
        seconds = max(seconds, SECONDS_TO_READ_A_HAND)
    elif turn.window and turn.window.gap:
        seconds = min(seconds, turn.window.gap)
    return timedelta(seconds=seconds)
