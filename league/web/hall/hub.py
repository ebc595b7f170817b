from django.http import HttpRequest, HttpResponse

from league.queries.whereabouts import round_in_play, seating_now
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import tournament_for


def hall(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    playing = round_in_play(tournament)
    places = seating_now(playing) if playing else []
    return tournament_page(request, "league/hall/hub.html", tournament, tab="hall", places=places)
