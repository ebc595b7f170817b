from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.engine.ratings import SETTLED_AFTER, START
from league.models import Role
from league.queries.ratings import rating_lines, rating_lists
from league.services.ratings import request_rebuild
from league.services.seeding import seed_by_rating
from league.web.shared.problems import reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, tournament_for


@require_safe
def ratings_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    lists = list(rating_lists(club))
    asked = [each for each in lists if each.game == request.GET.get("game")]
    shown = next(iter(asked or lists), None)
    return club_page(
        request,
        "league/people/ratings.html",
        club,
        tab="ratings",
        lists=lists,
        shown=shown,
        lines=rating_lines(shown) if shown else [],
        start=START,
        settled_after=SETTLED_AFTER,
    )


@require_POST
def rebuild(request: HttpRequest, slug: str) -> HttpResponse:
    request_rebuild(club_for(request, slug), by=request.user)
    return redirect("ratings", slug)


@require_POST
def seed(request: HttpRequest, pk: int) -> HttpResponse:
    with reporting(request, _("The entries are seeded by rating.")):
        seed_by_rating(tournament_for(request, pk), by=request.user)
    return redirect("entries", pk)
