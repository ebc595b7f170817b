from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from league.queries.access import sees_everything
from league.queries.people.hall_of_fame import finished_tournaments, records_of, titles_in
from league.queries.standings import winners_of
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for

TOURNAMENTS_A_PAGE = 10


@require_safe
def hall_of_fame(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug)
    tournaments = Paginator(finished_tournaments(club, request.user), TOURNAMENTS_A_PAGE)
    page = tournaments.get_page(request.GET.get("page"))
    return club_page(
        request,
        "league/people/hall_of_fame.html",
        club,
        tab="ratings" if sees_everything(request.user, club.pk) else "hall-of-fame",
        titles=titles_in(club, request.user),
        records=records_of(club, request.user),
        page=page,
        winners=[(tournament, winners_of(tournament)) for tournament in page],
    )
