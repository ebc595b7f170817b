from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from league.models import Club, Entry, Tournament
from league.queries.access import clubs_of, tournaments_visible_to
from league.queries.club_games import games_of
from league.queries.dates_of_play import latest_tournaments
from league.queries.event_page import places_in_words, upcoming
from league.queries.leagues.current import current_leagues
from league.queries.seasons.seasons import season_so_far
from league.queries.sessions.planning import next_session
from league.queries.signups import places_of
from league.services.site import setup_token
from league.web.online.panels import on_club
from league.web.shared.links import others_can_connect
from league.web.shared.rendering import club_page, viewer_in
from league.web.shared.requests import club_for

PAST_PER_PAGE = 12
CURRENT_AT_MOST = 60
UPCOMING_AT_MOST = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        "needs_setup": setup_token() is not None,
        "clubs": clubs_of(request.user),
        **_listed(request),
    }
    return render(request, "league/clubs/home.html", context)


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug)
    viewer = viewer_in(request, club.pk)
    listed = _listed(request, club)
    meets_regularly = club.sessions.exists()
    coming = next_session(club, request.user) if viewer.member else None
    evening_is_next = coming.is_due if coming else meets_regularly and not listed["current"]
    return club_page(
        request,
        "league/clubs/club.html",
        club,
        tab="club",
        viewer=viewer,
        meets_regularly=meets_regularly,
        evening_is_next=viewer.organiser and evening_is_next,
        logs_plays=viewer.member and bool(games_of(club.pk)),
        coming=coming,
        so_far=season_so_far(club, request.user),
        online=on_club(club, request.user, viewer),
        has_teams=viewer.organiser and club.teams.exists(),
        # The owner's own player is there from the start.
        has_roster=club.players.count() > 1,
        others_can_connect=others_can_connect(request),
        **listed,
    )


def _listed(request: HttpRequest, club: Club | None = None) -> dict[str, object]:
    visible = tournaments_visible_to(request.user).filter(division=None)
    tournaments = latest_tournaments(visible.filter(club=club) if club else visible, club)
    playing = Count("entries", filter=Q(entries__status=Entry.Status.ACTIVE))
    ahead = tournaments.exclude(status=Tournament.Status.FINISHED).annotate(entry_count=playing)
    # Backwards, "running" comes before "open".
    current = ahead.order_by("-status", F("played_on").desc(), "-id")
    later = upcoming()
    past = tournaments.filter(status=Tournament.Status.FINISHED)
    return {
        "leagues": current_leagues(request.user, club),
        "current": _cards(current.exclude(later)[:CURRENT_AT_MOST]),
        "upcoming": _cards(ahead.filter(later).order_by("starts_at", "id")[:UPCOMING_AT_MOST]),
        "past": Paginator(past, PAST_PER_PAGE).get_page(request.GET.get("page")),
    }


def _cards(tournaments: Iterable[Any]) -> list[Any]:
    """Those that are taking sign-ups get `places_left`, in words."""
    for each in (listed := list(tournaments)):
        if each.status == Tournament.Status.OPEN and each.signup.get("open"):
            each.places_left = places_in_words(places_of(each))
    return listed
