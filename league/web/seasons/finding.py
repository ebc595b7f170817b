from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from league.models import ClubSession, Role, Season
from league.queries.access import seasons_visible_to, sessions_visible_to
from league.services.permissions import require_role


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
