"""What the site plays by itself: a move when time is up, and the bots' moves."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplugins.contract import Move as GameMove
from gameplugins.playout import MOVE_LIMIT, bot_rng
from league.errors import GameFault
from league.models import Match, Move, PlayState
from league.queries.access import SYSTEM
from league.queries.games import plugin_guard
from league.queries.online.seats import play_in
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.online.clocks import hold_clocks
from league.services.online.downtime import make_up_for_downtime
from league.services.online.host_events import Kind, tell
from league.services.online.running_game import RunningGame
from league.services.online.saving import Overtaken, locked_play, save_play
from league.services.online.starting import show_change

logger = logging.getLogger(__name__)

# Bots with no delay play on for this long, and then let the other tables have a go.
SECONDS_AT_A_TIME = 0.25


def expire(match_id: int, seq: int) -> None:
    """Plays the timeout move if the play is still at `seq` and its time is up. Idempotent."""
    play = _running(match_id, seq)
    if play is None or play.deadline is None or play.deadline > timezone.now():
        return
    if make_up_for_downtime():
        return
    with _unattended(match_id, seq):
        table = RunningGame(play)
        table.time_out()
        table.save()


def move_bots(match_id: int, seq: int) -> None:
    """Moves for the bots that are due, if the play is still at `seq`. Idempotent."""
    play = _running(match_id, seq)
    if play is None or not _bot_is_due(play):
        return
    until = time.monotonic() + SECONDS_AT_A_TIME
    with _unattended(match_id, seq):
        table = RunningGame(play)
        while _bot_is_due(play) and time.monotonic() < until:
            if play.seq >= MOVE_LIMIT:
                raise GameFault("game_failed", _("The match does not end."))
            seat = play.bots_to_move[0]
            table.move(seat, _bot_move(table, seat), Move.Origin.BOT)
        table.save()


def _running(match_id: int, seq: int) -> PlayState | None:
    play = play_in(match_id)
    return play if play and (play.seq, play.status) == (seq, PlayState.Status.RUNNING) else None


def _bot_is_due(play: PlayState) -> bool:
    return play.bot_due_at is not None and play.bot_due_at <= timezone.now()


def _bot_move(table: RunningGame, seat: int) -> GameMove:
    """A bot that is gone, raises or cheats costs its seat the choice, and not the match."""
    play, rules = table.play, table.rules
    with plugin_guard(play.game, secret=True):
        view, legal = rules.view(table.state, seat), rules.legal_moves(table.state, seat)
    try:
        with plugin_guard(play.game, secret=True):
            move = rules.bots[play.bots[seat]].choose(view, legal, bot_rng(table.secret, play.seq))
            return legal[legal.index(move)]
    except GameFault:
        with plugin_guard(play.game, secret=True):
            return rules.timeout_move(table.state, seat)


@contextmanager
def _unattended(match_id: int, seq: int) -> Iterator[None]:
    """Nobody is there to be told of a fault, so the match halts and goes to the organiser."""
    try:
        yield
    except Overtaken:
        pass
    except GameFault as fault:
        logger.error("Match %s is halted: %s", match_id, fault)
        _halt(match_id, seq, fault.code)


def _halt(match_id: int, seq: int, code: str) -> None:
    for match in Match.objects.filter(pk=match_id):
        with changing_match(match):
            play = locked_play(match_id)
            if play and play.seq == seq and play.status == PlayState.Status.RUNNING:
                hold_clocks(play, PlayState.Status.FAILED)
                save_play(play)
                tell(match_id, Kind.HALTED)
                show_change(match)
                audit(SYSTEM, "play.halted", match, code=code)
