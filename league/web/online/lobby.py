"""Getting to the table: entering, agreeing a time and checking in."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Role, Signup
from league.services.online import scheduling, starting
from league.services.signups.members import enter_myself, leave_tournament
from league.web.online.times import typed_time
from league.web.shared.problems import reporting
from league.web.shared.requests import SignedInRequest, match_for, tournament_for, whole_number


@require_POST
@login_required
def enter(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament, partner = tournament_for(request, pk, Role.MEMBER), None
    if chosen := request.POST.get("partner"):
        partner = get_object_or_404(tournament.club.players, pk=whole_number(chosen))
    with reporting(request):
        made = enter_myself(tournament, by=request.user, partner=partner)
        if isinstance(made, Signup):
            return redirect("signup", pk)
    return redirect(tournament)


@require_POST
@login_required
def leave(request: SignedInRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    with reporting(request, _("You are no longer entered.")):
        leave_tournament(tournament, by=request.user)
    return redirect(tournament)


@require_POST
@login_required
def check_in(request: SignedInRequest, pk: int) -> HttpResponse:
    with reporting(request):
        starting.check_in(match_for(request, pk), by=request.user)
    return redirect("play", pk)


@require_POST
@login_required
def propose(request: SignedInRequest, pk: int) -> HttpResponse:
    match, typed = match_for(request, pk), request.POST.get("time", "")[:40]
    with reporting(request):
        time = typed_time(typed, match.club, request.POST.get("zone"))
        scheduling.propose_time(match, time, by=request.user)
        return redirect("play", pk)
    return redirect(reverse("play", args=[pk], query={"time": typed}))


@require_POST
@login_required
def agree(request: SignedInRequest, pk: int) -> HttpResponse:
    match = match_for(request, pk)
    with reporting(request):
        seen = typed_time(request.POST.get("time"), match.club)
        scheduling.agree_time(match, seen, by=request.user)
    return redirect("play", pk)
