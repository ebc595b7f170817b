"""“Where do I sit?”: a player finds their name once, and their phone remembers it."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from league.models import Player, Tournament
from league.queries.access import account_of
from league.queries.hall.whereabouts import entered_players, whereabouts_of
from league.web.hall.clocks import table_clock_panel
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import tournament_for, whole_number

REMEMBERED_FOR = timedelta(days=365)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def whereabouts_page(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    if request.method == "POST":
        return _remember(request, tournament)
    player = None if "change" in request.GET else _known_player(request, tournament)
    if player is None:
        players = entered_players(tournament)
        return tournament_page(request, "league/hall/who.html", tournament, players=players)
    you = whereabouts_of(tournament, player)
    match = you.now.match if you.entry.is_active and you.now else None
    clock = table_clock_panel(match) if match else None
    template = "league/hall/whereabouts.html"
    return tournament_page(request, template, tournament, you=you, round_clock=clock)


def _cookie(tournament: Tournament) -> str:
    """One for each club, so that next week's tournament knows the player too."""
    return f"player-at-{tournament.club_id}"


def _remember(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    chosen = whole_number(request.POST.get("player"))
    player = get_object_or_404(entered_players(tournament), pk=chosen)
    response = redirect("where", tournament.pk)
    response.set_signed_cookie(
        _cookie(tournament),
        str(player.pk),
        max_age=REMEMBERED_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _known_player(request: HttpRequest, tournament: Tournament) -> Player | None:
    players = entered_players(tournament)
    remembered = request.get_signed_cookie(_cookie(tournament), None)
    if remembered and (player := players.filter(pk=remembered).first()):
        return player
    account = account_of(request.user)
    return players.filter(user=account).first() if account else None
