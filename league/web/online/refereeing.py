"""The organiser's buttons beside a table."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.engine.online_settings import DAY, HOUR, MINUTE
from league.models import Match
from league.queries.matches import fresh_match
from league.queries.online import Lobby, Narration, SeatOccupant
from league.queries.online.seats import play_of
from league.services.online import refereeing
from league.services.online.host_events import Told
from league.web.online.times import durations
from league.web.shared.offers import allows
from league.web.shared.problems import reporting
from league.web.shared.requests import SignedInRequest, match_for, whole_number

Control = Callable[[SignedInRequest, Match], Told]


def control(act: Control) -> Callable[..., HttpResponse]:
    """Makes it a view that goes back to the table, and says there what it did."""

    @require_POST
    @login_required
    @wraps(act)
    def view(request: SignedInRequest, pk: int) -> HttpResponse:
        with reporting(request):
            told = act(request, match_for(request, pk))
            narration = Narration(fresh_match(pk))
            if told:
                messages.success(request, " ".join(narration.line_for(each).words for each in told))
            else:
                messages.info(request, _("That changed nothing."))
        return redirect("play", pk)

    return view


@control
def pause(request: SignedInRequest, match: Match) -> Told:
    return refereeing.pause_match(match, by=request.user)


@control
def resume(request: SignedInRequest, match: Match) -> Told:
    return refereeing.resume_match(match, by=request.user)


@control
def restart(request: SignedInRequest, match: Match) -> Told:
    return refereeing.restart_match(match, by=request.user)


@control
def give_time(request: SignedInRequest, match: Match) -> Told:
    return refereeing.give_time(match, whole_number(request.POST.get("seconds")), by=request.user)


@control
def replace_by_bot(request: SignedInRequest, match: Match) -> Told:
    seat, bot = whole_number(request.POST.get("seat")), request.POST.get("bot", "")
    return refereeing.replace_by_bot(match, seat, bot, by=request.user)


@control
def settle(request: SignedInRequest, match: Match) -> Told:
    forfeit = [whole_number(side) for side in request.POST.getlist("forfeit")]
    reason = request.POST.get("reason", "")
    return refereeing.settle_match(match, forfeit=forfeit, reason=reason, by=request.user)


@control
def give_seat_back(request: SignedInRequest, match: Match) -> Told:
    return refereeing.give_seat_back(match, whole_number(request.POST.get("seat")), by=request.user)


@control
def reopen(request: SignedInRequest, match: Match) -> Told:
    return refereeing.reopen_match(match, by=request.user)


def offered(match: Match, lobby: Lobby, turn_seconds: int | None) -> dict[str, Any]:
    """The buttons that the services would accept now."""
    if match.status not in Match.TO_BE_PLAYED:
        return {"reopen": allows(refereeing.check_reopen, match)}
    play = play_of(match)
    times = (HOUR, DAY) if (turn_seconds or 0) >= HOUR else (MINUTE, 5 * MINUTE)

    def seats(check: Callable[..., object]) -> list[SeatOccupant]:
        return [each for each in lobby.sitters if allows(check, lobby, play, each.seat)]

    return {
        "extra_times": durations(*times) if allows(refereeing.check_give_time, lobby, play) else [],
        "replace": seats(refereeing.check_replace_by_bot),
        "give_back": seats(refereeing.check_give_seat_back),
    }
