"""A member's matches, on a page of their own and in the partials `league/online/on_*.html`."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.models import Club, Match, Mode, Tournament
from league.queries import online
from league.queries.access import Actor, account_of, clubs_of, matches_visible_to
from league.queries.matches import with_sides
from league.queries.online import my_matches
from league.queries.progress import autopilot_of
from league.web.shared.navigation import Viewer
from league.web.shared.requests import SignedInRequest

RECENT = 5


@require_safe
@never_cache
@login_required
def mine(request: SignedInRequest) -> HttpResponse:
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


def on_club(club: Club, user: Actor, viewer: Viewer) -> dict[str, Any] | None:
    account = account_of(user)
    if account is None or not viewer.member:
        return None
    return {"matches": online.my_matches(account, club=club), "games": online.online_games()}


def on_tournament(tournament: Tournament, user: Actor, viewer: Viewer) -> dict[str, Any] | None:
    if tournament.mode != Mode.ONLINE or tournament.status == Tournament.Status.FINISHED:
        return None
    account = account_of(user)
    return {
        "matches": online.my_matches(account, tournament=tournament) if account else [],
        "autopilot": autopilot_of(tournament),
        "door": online.self_entry(tournament, user),
        "stuck": online.needing_organiser(tournament) if viewer.organiser else [],
    }


def on_match(match: Match, user: Actor) -> dict[str, Any] | None:
    if match.mode != Mode.ONLINE or match.status == Match.Status.VOID:
        return None
    if match.status in (Match.Status.FINISHED, Match.Status.REPORTED):
        return {"is_over": True}
    return {"is_over": False, "has_a_seat": online.lobby_of(match, user).me is not None}
