"""Giving a match up. It is a forfeit by choice, and ends the match as any forfeit does."""

from django.utils.translation import gettext as _

from league.errors import Conflict, Forbidden
from league.models import Match, PlayState
from league.queries.access import Actor
from league.queries.online.lobby import lobby_of
from league.queries.online.seats import SeatOccupant, occupants_of
from league.queries.online.views import PlayView, play_view, require_online
from league.queries.results.scoresheets import resigned_sides
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.online.host_events import Cause
from league.services.online.refereeing import check_under_way
from league.services.online.running_game import RunningGame
from league.services.online.saving import locked_play


def resign(match: Match, *, by: Actor) -> PlayView:
    """For the caller's whole side, on anyone's turn. Repeats are harmless.

    It holds the play's lock, so a move or a timeout comes wholly before it or finds it done.
    """
    require_online(match)
    with changing_match(match) as current:
        play, me = locked_play(current.pk), lobby_of(current, by).me
        if me is None or me.side not in resigned_sides(current):
            play, me = check_resign(play, me)
            table = RunningGame(play)
            table.forfeit(me.seat, Cause.RESIGNED, plays_on=others_play_on(current, me.side, play))
            audit(by, "play.resigned", current, side=me.side)
            table.save()
    return play_view(match, by)


def check_resign(play: PlayState | None, me: SeatOccupant | None) -> tuple[PlayState, SeatOccupant]:
    if me is None:
        raise Forbidden(_("Only the players at this table can resign."))
    play = check_under_way(play)
    if play.status != PlayState.Status.RUNNING:
        raise Conflict("not_running", _("This match is paused."))
    if me.side in play.forfeited:
        raise Conflict("side_forfeited", _("That player has forfeited this match."))
    return play, me


def others_play_on(match: Match, side: int, play: PlayState) -> bool:
    """Without this side. Bots alone do so only in a tournament, which needs their places."""
    staying = [each for each in occupants_of(match) if each.side not in (side, *play.forfeited)]
    matters = match.tournament_id is not None or any(each.player for each in staying)
    return matters and len({each.side for each in staying}) > 1
