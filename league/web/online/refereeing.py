"""The organiser's buttons beside a table."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Match
from league.services.online import refereeing
from league.web.shared.problems import reporting
from league.web.shared.requests import SignedInRequest, match_for, whole_number

Control = Callable[[SignedInRequest, Match], None]


def control(act: Control) -> Callable[..., HttpResponse]:
    """Makes it a view that goes back to the table, and says there how it went."""

    @require_POST
    @login_required
    @wraps(act)
    def view(request: SignedInRequest, pk: int) -> HttpResponse:
        with reporting(request, _("Done.")):
            act(request, match_for(request, pk))
        return redirect("play", pk)

    return view


@control
def pause(request: SignedInRequest, match: Match) -> None:
    refereeing.pause_match(match, by=request.user)


@control
def resume(request: SignedInRequest, match: Match) -> None:
    refereeing.resume_match(match, by=request.user)


@control
def restart(request: SignedInRequest, match: Match) -> None:
    refereeing.restart_match(match, by=request.user)


@control
def give_time(request: SignedInRequest, match: Match) -> None:
    refereeing.give_time(match, whole_number(request.POST.get("seconds")), by=request.user)


@control
def replace_by_bot(request: SignedInRequest, match: Match) -> None:
    seat, bot = whole_number(request.POST.get("seat")), request.POST.get("bot", "")
    refereeing.replace_by_bot(match, seat, bot, by=request.user)


@control
def settle(request: SignedInRequest, match: Match) -> None:
    forfeit = [whole_number(side) for side in request.POST.getlist("forfeit")]
    reason = request.POST.get("reason", "")
    refereeing.settle_match(match, forfeit=forfeit, reason=reason, by=request.user)
