"""Entering the club's teams in a tournament."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from league.models import Role, Team, Tournament
from league.queries.teams.squads import entries_in_league
from league.services.team_entries import add_teams, check_entering_teams
from league.web.shared.offers import allows
from league.web.shared.problems import reporting
from league.web.shared.requests import tournament_for, whole_number


def teams_on_offer(tournament: Tournament) -> list[Team]:
    free = tournament.club.teams.exclude(entries__tournament=tournament)
    teams = list(free.exclude(entries__in=entries_in_league(tournament)))
    return teams if teams and allows(check_entering_teams, tournament) else []


@require_POST
def enter(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    teams = list(map(whole_number, request.POST.getlist("teams")))
    if not teams:
        messages.error(request, _("Tick the teams that are playing."))
        return redirect("entries", pk)
    with reporting(request):
        added = add_teams(tournament, teams, by=request.user)
        done = ngettext("%(n)s entry added.", "%(n)s entries added.", len(added))
        messages.success(request, done % {"n": len(added)})
    return redirect("entries", pk)
