from django.http import HttpRequest, HttpResponse

from league.models import Role
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for


def hall_of_fame(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    return club_page(request, "league/people/fame.html", club, tab="ratings")
