"""A season's bonuses and penalties, and its play-off."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Role
from league.queries.seasons.table import season_table
from league.queries.sessions.planning import today_at
from league.services.seasons import seasons
from league.services.seasons.play_offs import create_play_off, partner_choices
from league.services.stages import StagePlan
from league.web.seasons.addresses import extra_asked_for
from league.web.seasons.forms import AdjustmentForm, PlayOffForm
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import SignedInRequest, season_for


@login_required
def adjustments(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    initial = {"date": today_at(season.club), "player": request.GET.get("player")}
    form = AdjustmentForm(season.club, request.POST or None, initial=initial)
    if form.is_valid():
        with problems_on(form):
            seasons.add_adjustment(season, by=request.user, **form.cleaned_data)
            return redirect("season-adjustments", pk)
    return club_page(
        request,
        "league/seasons/adjustments.html",
        season.club,
        tab="seasons",
        season=season,
        adjustments=season.adjustments.select_related("player"),
        form=form,
    )


@login_required
@require_POST
def remove_adjustment(request: SignedInRequest, pk: int, adjustment: int) -> HttpResponse:
    found = get_object_or_404(season_for(request, pk).adjustments, pk=adjustment)
    with reporting(request, _("Removed.")):
        seasons.remove_adjustment(found, by=request.user)
    return redirect("season-adjustments", pk)


@login_required
def play_off(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    extra = extra_asked_for(request, season)
    table = season_table(season, extra)
    lines = table.lines
    highest = table.classes[0].lines if lines else []
    places = 8 if len(highest) >= 16 else 4
    initial = {
        "name": _("%(season)s play-off") % {"season": season.name[:60]},
        # Everyone who is level at the cut is ticked, for the organiser to settle.
        "players": [PlayOffForm.value_of(x) for x in highest if x.rank and x.rank <= places],
    }
    partners = [] if table.record.settings.lines == "couples" else partner_choices(season)
    form = PlayOffForm(lines, partners, request.POST or None, initial=initial)
    if form.is_valid():
        with problems_on(form):
            fields = dict(form.cleaned_data)
            stages = [StagePlan(fields.pop("format"))]
            return redirect(
                create_play_off(season, table=extra, stages=stages, by=request.user, **fields)
            )
    template = "league/seasons/play_off.html"
    return club_page(request, template, season.club, tab="seasons", season=season, form=form)
