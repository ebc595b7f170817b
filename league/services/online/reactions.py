"""Keeping online play in step with whatever else changes a match or a tournament."""

from league.engine.online_settings import OnlineSettings
from league.models import (
    Appointment,
    CheckIn,
    Match,
    Mode,
    OnlineRound,
    PlayState,
    Tournament,
)
from league.queries.online.rematches import match_before_rematch
from league.services.events import (
    MatchChanged,
    MatchEvent,
    ResultCorrected,
    ResultsImported,
    SheetEvent,
    TournamentChanged,
)
from league.services.online import clocks
from league.services.online.appointments import (
    call_ready_matches,
    follow_settings,
    look_again,
    show_aside,
)
from league.services.online.host_events import (
    Cause,
    Kind,
    about_seats,
    discard_play,
    new_event,
    tell,
)
from league.services.online.leavers import tell_of_leavers
from league.services.online.saving import locked_play, locked_plays, plays_under_way, save_play


def start_or_stop_play(event: MatchEvent) -> None:
    for match in event.matches:
        is_imported_whole = isinstance(event, ResultsImported) and match.version == 1
        if match.mode != Mode.ONLINE or is_imported_whole:
            continue
        if match.is_fixture:
            _close_round(match)
            continue
        play = locked_play(match.pk)
        _tell_why(event, match, play)
        if match.status in (Match.Status.WAITING, Match.Status.READY):
            _begin_afresh(match, play)
        elif match.status == Match.Status.PLAYING:
            _play_on(match, play)
        else:
            _end(match, play)


def call_matches_and_pass_on_settings(event: TournamentChanged) -> None:
    tournament = event.tournament
    if tournament.mode == Mode.ONLINE and tournament.status == Tournament.Status.RUNNING:
        settings = OnlineSettings.parse(tournament.online)
        call_ready_matches(tournament, settings)
        follow_settings(tournament, settings)
        _pass_on(tournament, settings)


def _tell_why(event: MatchEvent, match: Match, play: PlayState | None) -> None:
    """For what comes from outside online play, whose own services tell what they do."""
    if isinstance(event, MatchChanged):
        is_waiting = match.status == Match.Status.WAITING
        if match.tournament_id and not is_waiting and not _is_undisturbed(match, play):
            tell_of_leavers(match)
    elif isinstance(event, ResultCorrected):
        if match.status != Match.Status.READY:
            tell(match.pk, Kind.RESULT_CORRECTED)
    elif isinstance(event, SheetEvent) and play and match.sheet:
        if play.is_under_way:
            tell(match.pk, Kind.RESULT_ENTERED)
        elif match.sheet.author_id and match.sheet.submission.decision:
            tell(match.pk, Kind.TIE_DECIDED, Cause.ORGANISER)


def _is_undisturbed(match: Match, play: PlayState | None) -> bool:
    """As after every hand, which is spared the search for leavers."""
    if play is None or not play.is_under_way or match.status != Match.Status.PLAYING:
        return False
    return set(match.sheet.forfeited if match.sheet else ()) <= set(play.forfeited)


def _begin_afresh(match: Match, play: PlayState | None) -> None:
    if play:
        discard_play(play)
        tell(match.pk, Kind.RESTARTED)
    if match.status == Match.Status.WAITING:
        CheckIn.objects.filter(match=match).delete()
        Appointment.objects.filter(match=match).update(
            is_called=False,
            is_due=False,
            no_show_at=None,
            proposed_time=None,
            other_times=[],
            agreed_by=[],
        )
    else:
        look_again(match.pk)


def _play_on(match: Match, play: PlayState | None) -> None:
    if play is None or match.sheet is None:
        return
    leavers = {side for side in match.sheet.forfeited if side < play.sides} - set(play.forfeited)
    if not play.is_under_way:
        look_again(match.pk)  # it was void, and is back
    elif leavers:
        emptied = clocks.forfeit(play, leavers)
        save_play(play, events=about_seats(play, emptied, Kind.BOT_TOOK_OVER, Cause.FORFEIT))


def _end(match: Match, play: PlayState | None) -> None:
    if play and play.is_under_way:
        clocks.stop_clocks(play, PlayState.Status.STOPPED)
        save_play(play)
    if play is None:
        Appointment.objects.filter(match=match).update(is_due=False, no_show_at=None)
        if earlier := match_before_rematch(match):
            show_aside(earlier)
    _close_round(match)


def _close_round(match: Match) -> None:
    if match.round_id:
        rounds = OnlineRound.objects.filter(round_id=match.round_id, is_over=False)
        rounds.exclude(round__matches__status__in=Match.STILL_OUT).update(is_over=True)


def _pass_on(tournament: Tournament, settings: OnlineSettings) -> None:
    """New settings count from the next turn of matches that are under way."""
    plays = plays_under_way(tournament)
    wanted, seconds = settings.as_json(), settings.turn_seconds
    if all(held == wanted for held in plays.values_list("settings", flat=True)):
        return
    for play in locked_plays(plays):
        news = [new_event(play.match_id, Kind.TURN_TIME_CHANGED, seq=play.seq, seconds=seconds)]
        is_news, play.settings = play.config.turn_seconds != seconds, wanted
        save_play(play, events=news if is_news else ())
