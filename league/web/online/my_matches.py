"""A member's online matches, across their clubs."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.models import Match, Mode
from league.queries.access import clubs_of, matches_visible_to
from league.queries.matches import with_sides
from league.queries.online import my_matches
from league.web.shared.requests import SignedInRequest

RECENT = 5


@require_safe
@never_cache
@login_required
def my_matches_page(request: SignedInRequest) -> HttpResponse:
    user = request.user
    finished = matches_visible_to(user).filter(
        mode=Mode.ONLINE, status=Match.Status.FINISHED, sides__seats__player__user=user
    )
    context = {
        "matches": my_matches(user),
        "recent": with_sides(finished).order_by("-played_at")[:RECENT],
        "clubs": clubs_of(user).filter(players__user=user),
    }
    return render(request, "league/online/my_matches.html", context)
