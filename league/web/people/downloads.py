from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from league.downloads import table_download
from league.files import Format
from league.models import Role
from league.queries.access import has_role
from league.queries.exports import players_table, tournament_table
from league.web.shared.requests import category_asked_for, club_for, tournament_for, whole_number


@require_safe
def export(request: HttpRequest, kind: str, key: str, format: Format) -> HttpResponse:
    """`key` is a club's slug for players, and otherwise a tournament's id."""
    if kind == "players":
        club = club_for(request, key, Role.MEMBER)
        table = players_table(club, with_emails=has_role(request.user, club.pk, Role.ORGANISER))
        return table_download(request, table, format, of=club.name)
    tournament, stage = tournament_for(request, whole_number(key)), None
    if number := request.GET.get("stage"):
        stage = get_object_or_404(tournament.stages, number=whole_number(number))
    table = tournament_table(kind, tournament, stage, category_asked_for(request, tournament))
    return table_download(request, table, format, of=tournament.name)
