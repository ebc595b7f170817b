"""One player in a squad: making them captain, transferring them, or taking them out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Role, SquadMember
from league.services.teams.squads import leave_squad, set_captain, transfer
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import shows_a_form
from league.web.teams.forms import LeavingForm
from league.web.teams.team_pages import team_for


@shows_a_form
def member(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    spell = _spell(request, pk, player)
    form = LeavingForm(request.POST if request.method == "POST" else None, team=spell.team)
    if form.is_valid():
        to, on = form.cleaned_data["to"], form.cleaned_data["on"]
        words: dict[str, object] = {"player": spell.player, "team": to or spell.team}
        with problems_on(form):
            if to:
                day = transfer(spell.team, spell.player, to=to, on=on, by=request.user).joined_on
                words["date"] = day and date_format(day)
                messages.success(request, _("%(player)s plays for %(team)s from %(date)s.") % words)
            else:
                leave_squad(spell.team, spell.player, on=on, by=request.user)
                messages.success(request, _("%(player)s leaves %(team)s.") % words)
            if spell.is_captain:
                messages.warning(request, _("They still have the captain's link. Replace it."))
            return redirect("team-edit", pk)
    template = "league/teams/member.html"
    return club_page(request, template, spell.team.club, tab="club", spell=spell, form=form)


@require_POST
def captain(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    spell, wanted = _spell(request, pk, player), request.POST.get("is_captain") == "yes"
    done = _("%(player)s is a captain.") if wanted else _("%(player)s is no longer a captain.")
    with reporting(request, done % {"player": spell.player}):
        set_captain(spell.team, spell.player, is_captain=wanted, by=request.user)
    if spell.is_captain and not wanted:
        messages.warning(request, _("They still have the captain's link. Replace it."))
    return redirect("team-edit", pk)


def _spell(request: HttpRequest, pk: int, player: int) -> SquadMember:
    team = team_for(request, pk, Role.ORGANISER)
    return get_object_or_404(team.squad, player__id=player, left_on=None)
