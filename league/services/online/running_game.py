"""A play in memory, taking moves. All thinking happens here, before any transaction."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from gameplugins import contract
from gameplugins.contract import IllegalMove, Step, Turn
from gameplugins.playout import move_rng
from league.engine.online_settings import TIMEOUTS_ALLOWED
from league.models import HostEvent, Match, Move, PlayState
from league.queries.games import plugin_guard
from league.queries.online.game_rules import rules_of, stand_in, state_of, version_of
from league.services.online import clocks
from league.services.online.host_events import Cause, Kind, about_seats
from league.services.online.results import changing_result, note_hands, write_result
from league.services.online.saving import save_play, turn_to_write

RECENT_EVENTS = 16
MOST_FORCED_PASSES = 100


class RunningGame:
    def __init__(self, play: PlayState, state: Any = None) -> None:
        self.play = play
        self.rules = rules_of(play.game)
        self.state = state_of(play) if state is None else state
        self.secret = bytes.fromhex(play.secret)
        self._moves: list[Move] = []
        self._events: list[HostEvent] = []
        self._hands_saved = play.hands_played

    @property
    def turn(self) -> Turn | None:
        with plugin_guard(self.play.game, secret=True):
            return self.rules.turn(self.state)

    def begin(self) -> None:
        self._next_turn(None)
        self._pass_for_those_who_must()

    def move(self, seat: int, move: object, origin: Move.Origin, key: str = "") -> None:
        """Only a player's move can be illegal. From anyone else, that is the game's fault."""
        if origin == Move.Origin.PLAYER:
            with plugin_guard(self.play.game, secret=True, allow=IllegalMove):
                self._apply(seat, move, origin, key)
            self.play.timeouts[seat] = 0
        else:
            with plugin_guard(self.play.game, secret=True):
                self._apply(seat, move, origin)
        self._pass_for_those_who_must()

    def time_out(self) -> None:
        """A sand timer that runs out is part of the game, and isn't held against anyone."""
        play = self.play
        seat = (play.people_to_move or play.to_move)[0]
        counts = not play.window_key and not play.bots[seat]
        with plugin_guard(play.game, secret=True):
            move = self.rules.timeout_move(self.state, seat)
        cause = Cause.SAND_TIMER if play.window_key else ""
        (timeout,) = about_seats(play, [seat], Kind.TIMED_OUT, cause)
        timeout.seq = play.seq + 1  # it goes with the move that it leads to
        self._events.append(timeout)
        self.move(seat, move, Move.Origin.TIMEOUT)
        play.timeouts[seat] += counts
        if counts and play.timeouts[seat] >= TIMEOUTS_ALLOWED and play.is_under_way:
            self._unseat(seat)

    def forfeit(self, seat: int, cause: Cause, *, plays_on: bool = True) -> None:
        """For the seat's whole side. Without `plays_on` it ends, however many sides are left."""
        play = self.play
        emptied = clocks.forfeit(play, [seat % play.sides], plays_on=plays_on)
        self._events += about_seats(play, [seat], Kind.FORFEITED, cause)
        self._events += about_seats(play, emptied, Kind.BOT_TOOK_OVER, Cause.FORFEIT)

    def save(self) -> None:
        """Raises `Overtaken`. The tournament is touched only when a hand or the match ends."""
        play = self.play
        with plugin_guard(play.game, secret=True):
            play.state = self.rules.dump(self.state)
        play.state_version = version_of(play.game) or 0
        # With duplicate deals, even the score of a hand tells other tables something.
        shows_hand = play.hands_played > self._hands_saved and not play.is_duplicate
        if play.is_under_way and not shows_hand:
            with turn_to_write(), transaction.atomic():
                save_play(play, self._moves, events=self._events)
        else:
            with turn_to_write(), changing_result(play) as match:
                save_play(play, self._moves, events=self._events)
                self._write_sheet(match)
        self._moves, self._events, self._hands_saved = [], [], play.hands_played

    def _unseat(self, seat: int) -> None:
        play = self.play
        if play.config.after_timeouts == "bot":
            clocks.hand_to_bot(play, [seat], stand_in(play.game))
            self._events += about_seats(play, [seat], Kind.BOT_TOOK_OVER, Cause.MISSED_TURNS)
        else:
            self.forfeit(seat, Cause.MISSED_TURNS)

    def _write_sheet(self, match: Match) -> None:
        with plugin_guard(self.play.game, secret=True):
            hands = [hand.as_json() for hand in self.rules.hands(self.state)]
        (note_hands if self.play.is_under_way else write_result)(match, self.play, hands)

    def _apply(self, seat: int, move: Any, origin: Move.Origin, key: str = "") -> None:
        play = self.play
        step: Step[Any] = self.rules.apply(self.state, seat, move, move_rng(self.secret, play.seq))
        self._moves.append(
            Move(
                play_id=play.pk,
                seq=play.seq,
                seat=seat,
                move=move,
                events=list(step.events),
                origin=origin,
                request_key=key,
                at=timezone.now(),
            )
        )
        self.state = step.state
        play.seq += 1
        happened = [[play.seq, event] for event in step.events]
        kept = max(RECENT_EVENTS, len(happened))
        play.recent_events = [*play.recent_events, *happened][-kept:]
        self._next_turn((seat, move))

    def _next_turn(self, after: tuple[int, contract.Move] | None) -> None:
        play, turn = self.play, self.turn
        with plugin_guard(play.game, secret=True):
            before, play.hands_played = play.hands_played, len(self.rules.hands(self.state))
        if turn is None:
            clocks.stop_clocks(play, PlayState.Status.FINISHED)
        else:
            new_hand = play.hands_played > before
            clocks.start_turn(play, turn, timezone.now(), after=after, new_hand=new_hand)

    def _pass_for_those_who_must(self) -> None:
        with plugin_guard(self.play.game, secret=True):
            for _pass in range(MOST_FORCED_PASSES):
                for seat in self.play.people_to_move:
                    moves = self.rules.legal_moves(self.state, seat)
                    if len(moves) == 1 and moves[0]["type"] == "pass":
                        self._apply(seat, moves[0], Move.Origin.FORCED)
                        break
                else:
                    return
