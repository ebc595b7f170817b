"""Setting up teams, and handing their captains a link."""

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from league.models import Role
from league.queries.sessions.planning import today_at
from league.queries.teams.captains import captain_path
from league.queries.teams.squads import captains_first, spells_on, squad_limit
from league.services.teams import teams as services
from league.services.teams.typed_teams import (
    TypedTeams,
    add_typed_players,
    add_typed_teams,
    rename_and_move,
)
from league.web.shared.links import qr_code, reach_of_links, shared_url
from league.web.shared.offers import allows
from league.web.shared.problems import problems_on, reporting, warn
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, shows_a_form
from league.web.teams.forms import SigningForm, TeamForm, TeamsForm
from league.web.teams.team_pages import team_for
from league.web.teams.venues import warn_if_overfull


@shows_a_form
def teams(request: HttpRequest, slug: str) -> HttpResponse:
    adding = request.method == "POST"
    club = club_for(request, slug, Role.ORGANISER if adding else Role.MEMBER)
    form = TeamsForm(request.POST if adding else None)
    if form.is_valid():
        with problems_on(form):
            _report(request, add_typed_teams(club, form.cleaned_data["teams"], by=request.user))
            return redirect("teams", slug)
    squads = Prefetch("squad", spells_on(today_at(club)).select_related("player"))
    return club_page(
        request,
        "league/teams/teams.html",
        club,
        tab="club",
        form=form,
        teams=club.teams.select_related("venue").prefetch_related(squads),
        venues=club.venues.all(),
        has_league=club.leagues.exists(),
    )


@require_safe
def links(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    captains = spells_on(today_at(club)).filter(is_captain=True).select_related("player")
    listed = club.teams.prefetch_related(Prefetch("squad", captains))
    return club_page(
        request,
        "league/teams/links.html",
        club,
        tab="club",
        links=[(team, shared_url(request, captain_path(team))) for team in listed],
        **reach_of_links(request),
    )


@shows_a_form
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    team = team_for(request, pk, Role.ORGANISER)
    is_signing = "names" in request.POST
    initial = {"name": team.name, "venue": team.venue.name if team.venue else ""}
    form = TeamForm(None if is_signing else request.POST or None, initial=initial)
    signing = SigningForm(request.POST if is_signing else None)
    if form.is_valid():
        with problems_on(form):
            rename_and_move(team, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            warn_if_overfull(request, team.venue)
            return redirect("team-edit", pk)
        team.refresh_from_db()
    if signing.is_valid():
        with problems_on(signing):
            lines, on = signing.cleaned_data["names"].splitlines(), signing.cleaned_data["on"]
            _report(request, add_typed_players(team, lines, on=on, by=request.user))
            return redirect("team-edit", pk)
    spells = captains_first(team.squad.select_related("player"))
    link, limit = shared_url(request, captain_path(team)), squad_limit(team)
    return club_page(
        request,
        "league/teams/edit.html",
        team.club,
        tab="club",
        team=team,
        form=form,
        signing=signing,
        squad=[spell for spell in spells if spell.left_on is None],
        former=[spell for spell in spells if spell.left_on],
        limit=limit and limit[0],
        venues=team.club.venues.all(),
        link=link,
        qr=qr_code(link),
        **reach_of_links(request),
        may_delete=allows(services.check_team_deletion, team),
    )


@require_POST
def replace_link(request: HttpRequest, pk: int) -> HttpResponse:
    team = team_for(request, pk, Role.ORGANISER)
    with reporting(request, _("The old link no longer works. Send the captain the new one.")):
        services.replace_captain_link(team, by=request.user)
    return redirect("team-edit", pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    team = team_for(request, pk, Role.ORGANISER)
    with reporting(request, _("%(name)s has been deleted.") % {"name": team}):
        services.delete_team(team, by=request.user)
    return redirect("teams", team.club.slug)


@require_safe
def going_online(request: HttpRequest) -> HttpResponse:
    return render(request, "league/teams/going_online.html")


def _report(request: HttpRequest, done: TypedTeams) -> None:
    if teams := len(done.new):
        message = ngettext("Added %(count)s team.", "Added %(count)s teams.", teams)
        messages.success(request, message % {"count": teams})
    if done.joined:
        message = ngettext(
            "%(count)s player joined a squad.", "%(count)s players joined a squad.", done.joined
        )
        messages.success(request, message % {"count": done.joined})
    if not (teams or done.joined):
        messages.info(request, _("No team or player was new."))
    warn(request, done.warnings)
