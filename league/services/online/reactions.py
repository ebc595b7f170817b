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
from league.services.events import MatchEvent, TournamentChanged
from league.services.online import clocks
from league.services.online.appointments import call_ready_matches, follow_settings, look_again
from league.services.online.saving import locked_play, locked_plays, save_play


def start_or_stop_play(event: MatchEvent) -> None:
    for match in event.matches:
        if match.mode != Mode.ONLINE:
            continue
        play = locked_play(match.pk)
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


def _begin_afresh(match: Match, play: PlayState | None) -> None:
    appointment = Appointment.objects.filter(match=match)
    if play:
        play.delete()
        appointment.update(has_seen_deals=True)
    if match.status == Match.Status.WAITING:
        CheckIn.objects.filter(match=match).delete()
        appointment.update(
            is_called=False, is_due=False, no_show_at=None, proposed_time=None, agreed_by=[]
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
        clocks.forfeit(play, leavers)
        save_play(play)


def _end(match: Match, play: PlayState | None) -> None:
    if play and play.is_under_way:
        clocks.stop_clocks(play, PlayState.Status.STOPPED)
        save_play(play)
    if play is None:
        Appointment.objects.filter(match=match).update(is_due=False, no_show_at=None)
    if match.round_id:
        rounds = OnlineRound.objects.filter(round_id=match.round_id, is_over=False)
        rounds.exclude(round__matches__status__in=Match.STILL_OUT).update(is_over=True)


def _pass_on(tournament: Tournament, settings: OnlineSettings) -> None:
    """New settings count from the next turn of matches that are under way."""
    plays = PlayState.objects.filter(match__tournament=tournament, status__in=PlayState.UNDER_WAY)
    wanted = settings.as_json()
    if all(held == wanted for held in plays.values_list("settings", flat=True)):
        return
    for play in locked_plays(plays):
        play.settings = wanted
        save_play(play)
