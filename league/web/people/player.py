from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from league.queries.access import players_visible_to
from league.web.shared.rendering import club_page


def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(players_visible_to(request.user), pk=pk)
    return club_page(
        request, "league/people/player.html", player.club, tab="players", player=player
    )
