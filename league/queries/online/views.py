"""A match as one seat, or a spectator, sees it, and when its secret may be shown."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from gameplugins.contract import Event, Move, View, Window
from league.errors import Conflict, GameFault
from league.models import Match, Mode, OnlineRound, PlayState
from league.queries.access import Actor
from league.queries.games import plugin_guard
from league.queries.online.game_rules import rules_of, state_of
from league.queries.online.seats import play_of, seat_of

NOT_STARTED = "not_started"


@dataclass(frozen=True)
class NumberedEvent:
    seq: int  # the play's, just after it happened
    event: Event

    def in_words(self, game: str, names: Sequence[str]) -> str:
        try:
            with plugin_guard(game, secret=True):
                return rules_of(game).describe_event(self.event, names)
        except GameFault:
            return str(self.event.get("type", ""))


@dataclass(frozen=True)
class SandTimer:
    """The game's own timer, which ends at the view's `deadline`."""

    seconds: float
    gap: float
    paced: tuple[str, ...]  # these types of move are refused until `gap_ends_at`
    gap_ends_at: datetime | None


@dataclass(frozen=True)
class PlayView:
    game: str
    seat: int | None  # None for a spectator
    status: str = NOT_STARTED  # or one of `PlayState.Status`
    seq: int = 0
    to_move: Sequence[int] = ()
    view: View | None = None  # None before the start, while withheld, and after a fault
    legal_moves: Sequence[Move] = ()
    deadline: datetime | None = None  # while a person's clock runs
    turn_seconds: int | None = None
    sand_timer: SandTimer | None = None
    recent: Sequence[NumberedEvent] = ()  # oldest first
    bots: Sequence[str] = field(default_factory=list)  # by seat; "" for a person
    timeouts: Sequence[int] = ()  # by seat: turns missed in a row
    forfeited: Sequence[int] = ()  # sides
    is_withheld: bool = False  # duplicate deals: spectators wait until the round is over
    fault: str = ""  # in words
    seed_hash: str | None = None
    seed: str | None = None  # once it is revealed, and the replay with it


def play_view(match: Match, viewer: Actor) -> PlayView:
    """For the viewer's seat, else as a spectator. No role sees more than that."""
    require_online(match)
    play, seat = play_of(match), seat_of(viewer, match)
    return view_at(play, seat) if play else PlayView(match.game, seat)


def require_online(match: Match) -> None:
    if match.mode != Mode.ONLINE:
        raise Conflict("not_online", _("This match is played at a real table."))
    if match.is_fixture:
        raise Conflict("not_online", _("This is a meeting of several games. Choose one of them."))


def view_at(play: PlayState, seat: int | None, state: Any = None) -> PlayView:
    """`state` saves loading it again, for a caller who has it."""
    is_running = play.status == PlayState.Status.RUNNING
    public = PlayView(
        play.game,
        seat,
        status=play.status,
        seq=play.seq,
        turn_seconds=play.settings["turn_seconds"],
        bots=play.bots,
        timeouts=play.timeouts,
        forfeited=play.forfeited,
        seed_hash=seed_hash(play),
        seed=play.secret if is_open(play) else None,
        fault=_halted() if play.status == PlayState.Status.FAILED else "",
    )
    if seat is None and waits_for_round(play):
        return replace(public, is_withheld=True)
    if not play.state:
        return public
    try:
        rules = rules_of(play.game)
        state = state_of(play) if state is None else state
        with plugin_guard(play.game, secret=True):
            may_move = is_running and seat in play.people_to_move
            turn = rules.turn(state) if is_running and play.window_key else None
            window = turn.window if turn else None
            return replace(
                public,
                to_move=play.to_move,
                view=rules.view(state, seat),
                legal_moves=rules.legal_moves(state, seat) if seat is not None and may_move else (),
                deadline=play.deadline if is_running and play.people_to_move else None,
                sand_timer=_sand_timer(window, play) if window else None,
                recent=[NumberedEvent(*each) for each in play.recent_events],
            )
    except GameFault as fault:
        return replace(public, fault=str(fault))


def _sand_timer(window: Window, play: PlayState) -> SandTimer:
    return SandTimer(window.seconds, window.gap, tuple(sorted(window.paced)), play.gap_ends_at)


def _halted() -> str:
    return _("The game ran into a fault. An organiser can resume, restart or settle this match.")


def seed_hash(play: PlayState) -> str:
    """SHA-256 of the secret's 32 bytes."""
    return hashlib.sha256(bytes.fromhex(play.secret)).hexdigest()


def waits_for_round(play: PlayState) -> bool:
    """Whether other tables have still to play the same deals."""
    if not play.is_duplicate:
        return False
    return not OnlineRound.objects.filter(round__matches=play.match_id, is_over=True).exists()


def is_open(play: PlayState) -> bool:
    """Whether every match that shares its secret has ended."""
    return not play.is_under_way and not waits_for_round(play)
