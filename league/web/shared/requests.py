from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from league.models import Club, ClubSession, Match, Player, Role, Season, Tournament, User
from league.queries.access import (
    matches_visible_to,
    players_visible_to,
    seasons_visible_to,
    sessions_visible_to,
    tournaments_visible_to,
)
from league.queries.categories import category_named
from league.queries.ids import read_id
from league.queries.matches import with_sides
from league.services.permissions import require_role

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


class SignedInRequest(HttpRequest):
    """The type of `request` under `login_required`."""

    user: User


def club_for(request: HttpRequest, slug: str, least: Role | None = None) -> Club:
    club = get_object_or_404(Club, slug=slug)
    if least:
        require_role(request.user, club.pk, least)
    return club


def tournament_for(request: HttpRequest, pk: int, least: Role | None = None) -> Tournament:
    tournament = get_object_or_404(
        tournaments_visible_to(request.user).select_related("division__league"), pk=pk
    )
    if least:
        require_role(request.user, tournament.club_id, least)
    return tournament


def category_asked_for(request: HttpRequest, tournament: Tournament) -> str:
    return category_named(tournament, request.GET.get("category", ""))


def match_for(request: HttpRequest, pk: int) -> Match:
    return get_object_or_404(with_sides(matches_visible_to(request.user)), pk=pk)


def whole_number(text: str | None) -> int:
    """An id or a version from a link or a hidden field, which only tampering can spoil."""
    if (number := read_id(text or "")) is None:
        raise Http404
    return number


def player_for(request: HttpRequest, pk: int, least: Role | None = None) -> Player:
    player = get_object_or_404(players_visible_to(request.user), pk=pk)
    if least:
        require_role(request.user, player.club_id, least)
    return player


def season_for(request: HttpRequest, pk: int, least: Role | None = None) -> Season:
    season = get_object_or_404(seasons_visible_to(request.user), pk=pk)
    if least:
        require_role(request.user, season.club_id, least)
    return season


def session_for(request: HttpRequest, pk: int, least: Role | None = None) -> ClubSession:
    session = get_object_or_404(sessions_visible_to(request.user), pk=pk)
    if least:
        require_role(request.user, session.club_id, least)
    return session
