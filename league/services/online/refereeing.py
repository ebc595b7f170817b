"""What an organiser can do to a match that is played online. None of it shows them a hand.

Each returns what it told the table, which is nothing if it changed nothing.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import LONGEST_TURN
from league.engine.scoresheets import by_forfeit
from league.engine.submissions import Submission
from league.errors import Conflict, GameFault, InvalidInput
from league.models import Appointment, CheckIn, Entry, Match, PlayState, Role
from league.queries.access import Actor
from league.queries.games import no_such_bot, plugin_guard
from league.queries.matches import fresh_match
from league.queries.online.game_rules import (
    NO_BOT,
    bots_of,
    rules_of,
    stand_in,
    state_of,
    version_of,
)
from league.queries.online.lobby import Lobby, lobby_of
from league.queries.online.views import require_online
from league.services.audit import audit
from league.services.changes import changing_match
from league.services.online import clocks
from league.services.online.host_events import (
    Cause,
    Kind,
    Told,
    about_seats,
    discard_play,
    new_event,
    seat_row,
    tell,
    telling,
)
from league.services.online.saving import locked_play, save_play
from league.services.online.starting import show_change, start
from league.services.permissions import require_role
from league.services.results.recording import record_outcome, submit_sheet
from league.services.results.scoresheets import set_aside_sheet, set_status

# Endings that the game did not reach by itself.
_CUT_SHORT = {Kind.SETTLED, Kind.FORFEITED}
_NOT_BEGUN = (Match.Status.WAITING, Match.Status.READY, Match.Status.VOID)


def pause_match(match: Match, *, by: Actor) -> Told:
    """Its clocks stop, and nobody can move."""
    with _refereeing(match, by, "play.paused") as (current, told):
        pause(check_under_way(locked_play(current.pk)), Cause.ORGANISER)
    return told


def resume_match(match: Match, *, by: Actor) -> Told:
    """Also tries again after a fault in the game. Clocks have the time that they had left."""
    with _refereeing(match, by, "play.resumed") as (current, told):
        play = check_under_way(locked_play(current.pk))
        if play.state:
            resume(play, Cause.ORGANISER)
        else:
            _restart(current, play)
    return told


def restart_match(match: Match, *, by: Actor) -> Told:
    """From the beginning, with new deals."""
    with _refereeing(match, by, "play.restarted") as (current, told):
        _restart(current, check_under_way(locked_play(current.pk)))
    return told


def give_time(match: Match, seconds: int, *, by: Actor) -> Told:
    """For the turn that is running, or before the start, to check in."""
    with _refereeing(match, by, "play.time_given", seconds=seconds) as (current, told):
        if not 1 <= seconds <= LONGEST_TURN:
            message = _("Enter a number from 1 to %(most)s.") % {"most": LONGEST_TURN}
            raise InvalidInput(message, "seconds")
        play, extra = locked_play(current.pk), timedelta(seconds=seconds)
        check_give_time(lobby_of(current, by), play)
        if play is None:
            Appointment.objects.filter(match=current).update(no_show_at=F("no_show_at") + extra)
            tell(current.pk, Kind.TIME_GIVEN, Cause.CHECK_IN, seconds=seconds)
        elif play.deadline and play.people_to_move:
            play.deadline += extra
            save_play(play)
            tell(current.pk, Kind.TIME_GIVEN, seconds=seconds)
    return told


def replace_by_bot(match: Match, seat: int, bot: str = "", *, by: Actor) -> Told:
    """For the rest of this match, which still counts for the player.

    Before the start, this must be the one seat that the others are waiting for.
    """
    bot = bot or stand_in(match.game)
    with _refereeing(match, by, "play.seat_taken_over", seat=seat, bot=bot) as (current, told):
        bots = bots_of(current.game)
        if bot not in (bots or [NO_BOT]):
            raise no_such_bot(bots)
        lobby, play = lobby_of(current, by), locked_play(current.pk)
        check_replace_by_bot(lobby, play, seat)
        row = seat_row(current.pk, seat, len(current.playing_sides))
        tell(current.pk, Kind.BOT_TOOK_OVER, Cause.ORGANISER, seat=row)
        if play:
            clocks.hand_to_bot(play, [seat], bot)
            save_play(play)
        else:
            start(current, [bot if each.seat == seat else each.bot for each in lobby.sitters])
    return told


def give_seat_back(match: Match, seat: int, *, by: Actor) -> Told:
    """To the person for whom a bot was playing. The bot's moves stand."""
    with _refereeing(match, by, "play.seat_given_back", seat=seat) as (current, told):
        play = check_give_seat_back(lobby_of(current, by), locked_play(current.pk), seat)
        clocks.hand_back(play, [seat])
        save_play(play, events=about_seats(play, [seat], Kind.SEAT_GIVEN_BACK))
    return told


def settle_match(match: Match, *, forfeit: Sequence[int] = (), by: Actor, reason: str = "") -> Told:
    """Ends it now. The sides in `forfeit` lose, and the rest are ranked by the finished hands."""
    with _refereeing(match, by, "play.settled", forfeit=list(forfeit)) as (current, told):
        check_settle(current)
        play = locked_play(current.pk)
        hands = _finished_hands(play) if play else []
        gone_before = play.forfeited if play else []
        if not hands and not forfeit:
            raise InvalidInput(_("No hand has been finished, so say who forfeits."), "forfeit")
        tell(current.pk, Kind.SETTLED)
        for side in current.playing_sides:
            if side.index in forfeit and side.index not in gone_before:
                tell(current.pk, Kind.FORFEITED, Cause.ORGANISER, seat=side.seats.all()[0])
        if play and play.is_under_way:
            clocks.stop_clocks(play, PlayState.Status.STOPPED)
            save_play(play)
        _write_settlement(current, hands, sorted({*forfeit, *gone_before}), by=by, reason=reason)
    return told


def reopen_match(match: Match, *, by: Actor) -> Told:
    """Takes back a settlement, a forfeit or calling off. The players check in, for new deals."""
    with _refereeing(match, by, "play.reopened") as (current, told):
        check_reopen(current)
        _call_afresh(current)
        if current.status == Match.Status.VOID:
            set_aside_sheet(current)
            set_status(current, Match.Status.READY)
        else:
            submit_sheet(current, Submission(hands=()), version=current.version, by=by)
        Appointment.objects.filter(match=current, match__tournament=None).update(is_called=True)
    return told


def check_under_way(play: PlayState | None) -> PlayState:
    if play is None or not play.is_under_way:
        raise Conflict("not_running", _("This match is not being played."))
    return play


def check_give_time(lobby: Lobby, play: PlayState | None) -> None:
    if not lobby.no_show_at:
        check_under_way(play)


def check_replace_by_bot(lobby: Lobby, play: PlayState | None, seat: int) -> None:
    if not any(each.seat == seat and not each.bot for each in lobby.sitters):
        raise InvalidInput(_("Choose a seat that a person plays."), "seat")
    if not lobby.is_open:
        check_under_way(play)
    elif lobby.is_paused or any(each.seat != seat for each in lobby.missing):
        raise Conflict("not_running", _("The match can't start yet. Wait for the others."))


def check_give_seat_back(lobby: Lobby, play: PlayState | None, seat: int) -> PlayState:
    play = check_under_way(play)
    if not any(each.seat == seat and each.has_stand_in for each in lobby.sitters):
        raise InvalidInput(_("Choose a seat at which a bot plays for a person."), "seat")
    if seat % play.sides in play.forfeited:
        raise Conflict("side_forfeited", _("That player has forfeited this match."))
    return play


def check_settle(match: Match) -> None:
    if match.status not in Match.TO_BE_PLAYED:
        raise Conflict("not_running", _("This match is not being played."))


def check_reopen(match: Match) -> None:
    if match.status == Match.Status.VOID and not match.tournament_id:
        return
    has_result = match.status in (Match.Status.FINISHED, Match.Status.REPORTED)
    last = match.host_events.last() if has_result else None
    if last is None or last.kind not in _CUT_SHORT:
        message = _("Only a match that was just settled or forfeited can be reopened.")
        raise Conflict("not_cut_short", message)
    playing = Entry.objects.filter(seats__side__in=match.playing_sides)
    if len(match.playing_sides) < 2 or playing.exclude(status=Entry.Status.ACTIVE).exists():
        raise Conflict("entry_out", _("Someone at this table has left the tournament."))
    fed = Match.objects.filter(sides__source=match.part_of_id or match.pk)
    if match.part_of_id:
        fed |= Match.objects.filter(part_of=match.part_of_id, game_number__gt=match.game_number)
    later = Q(pk__in=fed.exclude(sheet__is_automatic=True).exclude(status__in=_NOT_BEGUN))
    if match.round:
        later |= Q(round__stage__number__gt=match.round.stage.number)
    if Match.objects.filter(later, tournament=match.tournament_id).exists():
        raise Conflict("not_cut_short", _("Play has gone on from this result."))


def pause(play: PlayState, cause: Cause) -> None:
    if play.status == PlayState.Status.RUNNING:
        clocks.hold_clocks(play, PlayState.Status.PAUSED)
        save_play(play, events=[new_event(play.match_id, Kind.PAUSED, cause, seq=play.seq)])


def resume(play: PlayState, cause: Cause) -> None:
    if play.status != PlayState.Status.RUNNING:
        play.status = PlayState.Status.RUNNING
        clocks.restart_clocks(play, play.clock_set_at, timezone.now())
        save_play(play, events=[new_event(play.match_id, Kind.RESUMED, cause, seq=play.seq)])


def _call_afresh(match: Match) -> None:
    """For a match that had ended. Its deals have been shown, so its play can't go on."""
    tell(match.pk, Kind.REOPENED)
    if play := locked_play(match.pk):
        discard_play(play)
    CheckIn.objects.filter(match=match).delete()
    # A tournament calls it again, with the whole time to check in.
    Appointment.objects.filter(match=match).update(
        is_called=False, proposed_time=None, agreed_by=[]
    )


@contextmanager
def _refereeing(
    match: Match, by: Actor, action: str, **detail: object
) -> Iterator[tuple[Match, Told]]:
    require_role(by, match.club_id, Role.ORGANISER)
    require_online(match)
    with changing_match(match) as current:
        with telling(current) as told:
            yield current, told
        if told:
            show_change(current)
            audit(by, action, current, **detail)


def _restart(match: Match, play: PlayState) -> None:
    tell(match.pk, Kind.RESTARTED, Cause.ORGANISER)
    discard_play(play)
    set_aside_sheet(match)
    set_status(match, Match.Status.READY)
    Appointment.objects.filter(match=match).update(is_called=True)
    start(fresh_match(match.pk), play.bots, forfeited=play.forfeited)


def _write_settlement(
    match: Match, hands: list[object], gone: list[int], *, by: Actor, reason: str
) -> None:
    sides = range(len(match.playing_sides))
    if version_of(match.game) is None and set(gone) <= set(sides):
        # A forfeit needs no game, so a match can be ended after its plugin has gone.
        absent = range(len(sides), len(match.sides.all()))
        outcome = by_forfeit(absent.stop, [*gone, *absent])
        record_outcome(match, outcome, confirmed=True, by=by, reason=reason)
    else:
        sheet = Submission.parse({"hands": hands or None, "forfeit": gone, "stopped": bool(hands)})
        submit_sheet(match, sheet, version=match.version, by=by, reason=reason)


def _finished_hands(play: PlayState) -> list[object]:
    """Empty if the game is at fault, which must not stop an organiser from ending the match."""
    try:
        state = state_of(play)
        with plugin_guard(play.game, secret=True):
            return [hand.as_json() for hand in rules_of(play.game).hands(state)]
    except GameFault:
        return []
