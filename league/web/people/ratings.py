from django.http import HttpRequest, HttpResponse

from league.models import Role
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for


def ratings_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    return club_page(request, "league/people/ratings.html", club, tab="ratings")
