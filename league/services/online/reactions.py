"""Keeping online play in step with whatever else changes a match or a tournament.

The core's services call these, so nothing here may import them. What needs them is left as a
row, for a task.
"""

from django.utils import timezone
from django.utils.translation import gettext as _

from league.engine.online_settings import OnlineSettings
from league.errors import Conflict
from league.models import (
    Appointment,
    Autopilot,
    CheckIn,
    Match,
    Mode,
    OnlineRound,
    PlayState,
    Role,
    Scoresheet,
    Tournament,
)
from league.queries.access import has_role
from league.queries.online.drawing import draws_next_round
from league.queries.progress import latest_number, matches_still_out
from league.services.online import clocks
from league.services.online.appointments import call_ready_matches, follow_settings, look_again
from league.services.online.later import queue
from league.services.online.saving import locked_play, locked_plays, save_play


def match_changed(match: Match) -> None:
    """Inside the transaction that gave one match a new status or sheet."""
    if match.mode != Mode.ONLINE:
        return
    play = locked_play(match.pk)
    if play and play.is_under_way and match.sheet:
        _require_final_word(match, match.sheet)
    if match.status in (Match.Status.WAITING, Match.Status.READY):
        _begin_afresh(match, play)
    elif match.status == Match.Status.PLAYING:
        _play_on(match, play)
    else:
        _end(match, play)


def tournament_changed(tournament: Tournament) -> None:
    """At the end of the transaction of every change to a tournament."""
    if tournament.mode == Mode.ONLINE and tournament.status == Tournament.Status.RUNNING:
        settings = OnlineSettings.parse(tournament.online)
        call_ready_matches(tournament, settings)
        follow_settings(tournament, settings)
        _pass_on(tournament, settings)
    if tournament.status == Tournament.Status.OPEN:
        Autopilot.objects.filter(tournament=tournament).update(highest_round=0, draw_problem="")
    elif tournament.status == Tournament.Status.RUNNING and draws_next_round(tournament):
        _owe_draw(tournament)


def _require_final_word(match: Match, sheet: Scoresheet) -> None:
    """Or whoever was losing could stop the game by typing something in."""
    if sheet.author and not (
        sheet.is_complete and has_role(sheet.author, match.club_id, Role.SCORER)
    ):
        message = _("This match is being played online. Only a scorer's whole result can end it.")
        raise Conflict("played_online", message)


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


def _owe_draw(tournament: Tournament) -> None:
    autopilot, _new = Autopilot.objects.get_or_create(tournament=tournament)
    mine, latest = Autopilot.objects.filter(pk=autopilot.pk), latest_number(tournament)
    if latest > autopilot.highest_round:
        mine.update(highest_round=latest, draw_problem="")
    if latest >= autopilot.highest_round and not matches_still_out(tournament).exists():
        mine.update(draw_due_at=timezone.now())
        queue("draw_next", tournament.pk)
