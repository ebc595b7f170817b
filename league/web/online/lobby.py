"""Getting to the table: entering, agreeing a time and checking in."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from league.services.online import starting
from league.web.shared.problems import reporting
from league.web.shared.requests import SignedInRequest, match_for


@require_POST
@login_required
def check_in(request: SignedInRequest, pk: int) -> HttpResponse:
    with reporting(request):
        starting.check_in(match_for(request, pk), by=request.user)
    return redirect("play", pk)
