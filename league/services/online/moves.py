"""A person's move, from a page or the API."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from league.errors import Conflict, Forbidden
from league.models import Match, Move, PlayState
from league.queries.access import Actor
from league.queries.online.seats import place_at, play_in, seat_number
from league.queries.online.views import PlayView, view_at
from league.services.online.running_game import RunningGame
from league.services.online.saving import Overtaken
from league.services.secrets import digest_of


def make_move(match: Match, *, seq: int, move: object, by: Actor, key: str = "") -> PlayView:
    """Returns the mover's view once the move is on disk.

    Raises `IllegalMove` with the game's reason, or `Conflict`: `stale_seq`, `not_running`,
    `too_soon`. Sent again with the same `key`, the move is made once and not refused.
    """
    return right_to_move(match.pk, by).move(seq=seq, move=move, key=key)


def right_to_move(match_id: int, actor: Actor) -> "RightToMove":
    place = place_at(actor, match_id)
    if place is None:
        raise Forbidden(_("Only the players at this table can move."))
    return RightToMove(match_id, *place)


@dataclass(frozen=True)
class RightToMove:
    """The right to move for one seat."""

    match_id: int
    side: int
    position: int

    def move(self, *, seq: int, move: object, key: str = "") -> PlayView:
        key = key and digest_of(key)
        while True:
            play = play_in(self.match_id)
            if play is None:
                raise Conflict("not_running", _("This match has not started."))
            seat = seat_number(self.side, self.position, play.sides)
            if key and 0 <= seq < play.seq and _was_made(play, seq, seat, move, key):
                return view_at(play, seat)
            _require_turn(play, seat, seq)
            table = RunningGame(play)
            _require_gap(table, seat, move)
            table.move(seat, move, Move.Origin.PLAYER, key)
            try:
                table.save()
            except Overtaken:
                continue
            return view_at(play, seat, table.state)


def _was_made(play: PlayState, seq: int, seat: int, move: object, key: str) -> bool:
    made = play.moves.filter(seq=seq, seat=seat, request_key=key).first()
    return made is not None and made.move == move


def _require_turn(play: PlayState, seat: int, seq: int) -> None:
    if seq != play.seq:
        raise Conflict("stale_seq", _("The game has moved on. Look again."), seq=play.seq)
    if not play.is_under_way:
        raise Conflict("not_running", _("This match is over."))
    if play.status != PlayState.Status.RUNNING:
        raise Conflict("not_running", _("This match is paused."))
    if play.bots[seat]:
        raise Conflict("seat_taken_over", _("A bot has taken over your seat."))


def _require_gap(table: RunningGame, seat: int, move: object) -> None:
    play = table.play
    wait = (play.gap_ends_at - timezone.now()).total_seconds() if play.gap_ends_at else 0
    turn = table.turn if wait > 0 and seat in play.to_move else None
    paced = list(turn.window.paced) if turn and turn.window else []
    if isinstance(move, dict) and move.get("type") in paced:
        raise Conflict("too_soon", _("Not so fast. Try again in a moment."), wait=wait)
