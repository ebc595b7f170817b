"""What an organiser can do to a match that is played online. None of it shows them a hand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import LONGEST_TURN, OnlineSettings
from league.engine.scoresheets import Submission, by_forfeit
from league.errors import Conflict, GameFault, InvalidInput
from league.models import Appointment, Autopilot, Match, Mode, PlayState, Role, Tournament
from league.queries.access import Actor
from league.queries.games import plugin_guard
from league.queries.matches import fresh_match
from league.queries.online.game_rules import bots_of, rules_of, stand_in, state_of, version_of
from league.queries.online.lobby import lobby_of
from league.queries.online.views import require_online
from league.services.audit import audit
from league.services.changes import changing, changing_match
from league.services.online import clocks
from league.services.online.appointments import no_show_time
from league.services.online.saving import locked_play, locked_plays, save_play
from league.services.online.starting import show_change, start
from league.services.permissions import require_role
from league.services.results.recording import record_outcome, submit_sheet
from league.services.results.scoresheets import set_aside_sheet, set_status


def pause_match(match: Match, *, by: Actor) -> None:
    """Its clocks stop, and nobody can move."""
    with _refereeing(match, by, "play.paused") as current:
        _pause(_under_way(current))


def resume_match(match: Match, *, by: Actor) -> None:
    """Also tries again after a fault in the game. Clocks have the time that they had left."""
    with _refereeing(match, by, "play.resumed") as current:
        play = _under_way(current)
        if play.state:
            _resume(play)
        else:
            _restart(current, play)


def restart_match(match: Match, *, by: Actor) -> None:
    """From the beginning, with new deals."""
    with _refereeing(match, by, "play.restarted") as current:
        _restart(current, _under_way(current))


def give_time(match: Match, seconds: int, *, by: Actor) -> None:
    """For the turn that is running, or before the start, to check in."""
    with _refereeing(match, by, "play.time_given", seconds=seconds) as current:
        if not 1 <= seconds <= LONGEST_TURN:
            message = _("Enter a number from 1 to %(most)s.") % {"most": LONGEST_TURN}
            raise InvalidInput(message, "seconds")
        extra = timedelta(seconds=seconds)
        waiting = Appointment.objects.filter(match=current, no_show_at__isnull=False)
        if waiting.update(no_show_at=F("no_show_at") + extra):
            return
        play = _under_way(current)
        play.deadline = play.deadline and play.deadline + extra
        save_play(play)


def replace_by_bot(match: Match, seat: int, bot: str = "", *, by: Actor) -> None:
    """For the rest of this match, which still counts for the player.

    Before the start, this must be the one seat that the others are waiting for.
    """
    bot = bot or stand_in(match.game)
    with _refereeing(match, by, "play.seat_taken_over", seat=seat, bot=bot) as current:
        if bot not in (bots := bots_of(current.game)):
            raise InvalidInput(_("Choose one of: %(bots)s.") % {"bots": ", ".join(bots)}, "bot")
        lobby = lobby_of(current, by)
        if not any(each.seat == seat and not each.bot for each in lobby.sitters):
            raise InvalidInput(_("Choose a seat that a person plays."), "seat")
        if not lobby.is_open:
            play = _under_way(current)
            clocks.hand_to_bot(play, [seat], bot)
            save_play(play)
        elif lobby.is_paused or any(each.seat != seat for each in lobby.missing):
            raise Conflict("not_running", _("The match can't start yet. Wait for the others."))
        else:
            start(current, [bot if each.seat == seat else each.bot for each in lobby.sitters])


def settle_match(match: Match, *, forfeit: Sequence[int] = (), by: Actor, reason: str = "") -> None:
    """Ends it now. The sides in `forfeit` lose, and the rest are ranked by the finished hands."""
    with _refereeing(match, by, "play.settled", forfeit=list(forfeit)) as current:
        if current.status not in (Match.Status.READY, Match.Status.PLAYING):
            raise Conflict("not_running", _("This match is not being played."))
        play = locked_play(current.pk)
        hands = _finished_hands(play) if play else []
        gone = sorted({*forfeit, *(play.forfeited if play else ())})
        if not hands and not forfeit:
            raise InvalidInput(_("No hand has been finished, so say who forfeits."), "forfeit")
        written = {"hands": hands or None, "forfeit": gone, "stopped": bool(hands)}
        sides = range(len(current.playing_sides))
        if version_of(current.game) is None and set(gone) <= set(sides):
            # A forfeit needs no game, so a match can be ended after its plugin has gone.
            absent = range(len(sides), len(current.sides.all()))
            outcome = by_forfeit(absent.stop, [*gone, *absent])
            record_outcome(current, outcome, confirmed=True, by=by)
        else:
            sheet = Submission.parse(written)
            submit_sheet(current, sheet, version=current.version, by=by, reason=reason)


def pause_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Every clock stops. No match starts, nobody forfeits, and no round is drawn."""
    with _steering(tournament, by, is_paused=True) as plays:
        for play in plays:
            _pause(play)


def resume_tournament(tournament: Tournament, *, by: Actor) -> None:
    """Those who have still to check in get the whole grace time again."""
    with _steering(tournament, by, is_paused=False) as plays:
        for play in plays:
            if play.status == PlayState.Status.PAUSED:
                _resume(play)
        Appointment.objects.filter(
            match__tournament=tournament, match__status=Match.Status.READY, is_called=True
        ).update(is_due=True, no_show_at=no_show_time(OnlineSettings.parse(tournament.online)))


@contextmanager
def _refereeing(match: Match, by: Actor, action: str, **detail: object) -> Iterator[Match]:
    require_role(by, match.club_id, Role.ORGANISER)
    require_online(match)
    with changing_match(match) as current:
        yield current
        show_change(current)
        audit(by, action, current, **detail)


@contextmanager
def _steering(tournament: Tournament, by: Actor, *, is_paused: bool) -> Iterator[list[PlayState]]:
    with changing(tournament, by=by):
        if tournament.mode != Mode.ONLINE:
            raise Conflict("not_online", _("This tournament is played at real tables."))
        Autopilot.objects.update_or_create(tournament=tournament, defaults={"is_paused": is_paused})
        plays = PlayState.objects.filter(status__in=PlayState.UNDER_WAY)
        yield locked_plays(plays.filter(match__tournament=tournament))
        tournament.matches.filter(status__in=Match.AT_A_TABLE).update(version=F("version") + 1)
        audit(by, "tournament.paused" if is_paused else "tournament.resumed", tournament)


def _under_way(match: Match) -> PlayState:
    play = locked_play(match.pk)
    if play is None or not play.is_under_way:
        raise Conflict("not_running", _("This match is not being played."))
    return play


def _pause(play: PlayState) -> None:
    if play.status == PlayState.Status.RUNNING:
        clocks.hold_clocks(play, PlayState.Status.PAUSED)
        save_play(play)


def _resume(play: PlayState) -> None:
    if play.status != PlayState.Status.RUNNING:
        play.status = PlayState.Status.RUNNING
        clocks.restart_clocks(play, play.clock_set_at, timezone.now())
        save_play(play)


def _restart(match: Match, play: PlayState) -> None:
    set_aside_sheet(match)
    set_status(match, Match.Status.READY)
    Appointment.objects.filter(match=match).update(is_called=True)
    start(fresh_match(match.pk), play.bots, forfeited=play.forfeited)


def _finished_hands(play: PlayState) -> list[object]:
    """Empty if the game is at fault, which must not stop an organiser from ending the match."""
    try:
        state = state_of(play)
        with plugin_guard(play.game, secret=True):
            return [hand.as_json() for hand in rules_of(play.game).hands(state)]
    except GameFault:
        return []
