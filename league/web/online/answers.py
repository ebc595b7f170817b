"""Answering a form that the table's script may send without leaving the page."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from gameplugins.contract import IllegalMove
from league.errors import Conflict, Forbidden, InvalidInput, Refused, TooOften
from league.models import Match

_STATUSES = {Forbidden: 403, Conflict: 409, TooOften: 429}


def is_scripted(request: HttpRequest) -> bool:
    return not request.accepts("text/html")


def answer_at_table(request: HttpRequest, match: Match, act: Callable[[], object]) -> HttpResponse:
    """The script gets only whether it worked. A plain form goes back to the table."""
    try:
        act()
    except (IllegalMove, InvalidInput, Refused) as refusal:
        reason = refusal.problems[0].message if isinstance(refusal, InvalidInput) else str(refusal)
        if is_scripted(request):
            statuses = (status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
            return JsonResponse({"reason": reason}, status=next(statuses, 400))
        messages.error(request, reason)
    return HttpResponse(status=204) if is_scripted(request) else redirect("play", match.pk)
