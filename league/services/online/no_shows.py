"""When a match's time has come: it starts, or those who stayed away forfeit. A rematch lapses."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.scoresheets import by_forfeit
from league.models import Appointment, Match, PlayState
from league.queries.access import SYSTEM
from league.queries.matches import fresh_match
from league.queries.online.game_rules import settings_of
from league.queries.online.lobby import Lobby, lobby_of
from league.queries.online.seats import SeatOccupant
from league.services.changes import changing_match
from league.services.match_opening import open_match
from league.services.online.appointments import no_show_time
from league.services.online.downtime import make_up_for_downtime
from league.services.online.host_events import Cause, Kind, seat_row, tell
from league.services.online.starting import start, start_if_all_there
from league.services.results.recording import record_outcome
from league.services.results.scoresheets import set_aside_sheet, set_status


def appointments_due() -> QuerySet[Appointment]:
    return Appointment.objects.filter(Q(is_due=True) | Q(no_show_at__lte=timezone.now()))


def call_time(match_id: int) -> None:
    """Does nothing unless the appointment is due. Idempotent."""
    make_up_for_downtime()
    due = appointments_due().filter(match_id=match_id)
    found = due.select_related("match__tournament").first()
    if found is None:
        return
    with changing_match(found.match) as match:
        appointment = due.first()
        if appointment is None:
            return
        is_late = appointment.no_show_at is not None and appointment.no_show_at <= timezone.now()
        due.update(is_due=False, no_show_at=None if is_late else appointment.no_show_at)
        if _was_cut_short(match):
            set_aside_sheet(match)
            open_match(fresh_match(match.pk))
            return
        start_if_all_there(match)
        lobby = lobby_of(match, SYSTEM)
        if is_late and lobby.missing and match.tournament_id is None:
            tell(match.pk, Kind.CALLED_OFF, Cause.NO_SHOW)
            set_status(match, Match.Status.VOID)
        elif is_late and lobby.missing and not lobby.is_paused:
            _forfeit_the_missing(match, lobby)


def _was_cut_short(match: Match) -> bool:
    """Its play was stopped and its deals shown, and now it counts as being played again."""
    if match.status != Match.Status.PLAYING or match.sheet is None or match.sheet.author_id:
        return False
    return PlayState.objects.filter(match=match, status=PlayState.Status.STOPPED).exists()


def _forfeit_the_missing(match: Match, lobby: Lobby) -> None:
    if _are_playing_elsewhere(match, lobby):
        later = no_show_time(settings_of(match))
        Appointment.objects.filter(match=match).update(no_show_at=later)
        return
    gone = sorted({sitter.side for sitter in lobby.missing})
    _tell_of(lobby.missing, match, Kind.FORFEITED, Cause.NO_SHOW)
    if len(match.playing_sides) - len(gone) >= 2:
        emptied = [sitter for sitter in lobby.sitters if sitter.side in gone and not sitter.bot]
        _tell_of(emptied, match, Kind.BOT_TOOK_OVER, Cause.FORFEIT)
        start(match, [sitter.bot for sitter in lobby.sitters], forfeited=gone)
        return
    absent = [side.index for side in match.sides.all() if side.is_absent]
    outcome = by_forfeit(len(match.sides.all()), [*gone, *absent])
    record_outcome(match, outcome, confirmed=True, by=SYSTEM, reason=_("Did not check in."))


def _tell_of(sitters: Sequence[SeatOccupant], match: Match, kind: Kind, cause: Cause) -> None:
    for sitter in sitters:
        tell(match.pk, kind, cause, seat=seat_row(match.pk, sitter.seat, len(match.playing_sides)))


def _are_playing_elsewhere(match: Match, lobby: Lobby) -> bool:
    """As when rounds were drawn ahead."""
    return Match.objects.filter(
        tournament=match.tournament,
        status=Match.Status.PLAYING,
        play__status__in=PlayState.UNDER_WAY,
        sides__seats__player__in=[sitter.player for sitter in lobby.missing],
    ).exists()
