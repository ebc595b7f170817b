"""A season's classes, and each player's class, starting average and couple."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.models import Role, Season
from league.services.seasons.checks import require_season_open
from league.services.seasons.roster import note_players, set_classes
from league.web.seasons.roster_forms import ClassesForm, RosterForm
from league.web.shared.rendering import club_page, page_of
from league.web.shared.requests import SignedInRequest, season_for

PLAYERS_AT_ONCE = 100


@login_required
def classes(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    require_season_open(season)
    form = ClassesForm(season, request.POST or None)
    if form.is_valid():
        with form.showing_problems():
            set_classes(season, form.items(), by=request.user)
            messages.success(request, _("Saved."))
            return redirect("season-roster", pk)
    template = "league/seasons/classes.html"
    return club_page(request, template, season.club, tab="seasons", season=season, form=form)


@login_required
def roster(request: SignedInRequest, pk: int) -> HttpResponse:
    season = season_for(request, pk, Role.ORGANISER)
    require_season_open(season)
    listed = Q(is_retired=False) | Q(pk__in=season.roster.values("player"))
    page = page_of(request, list(season.club.players.filter(listed)), PLAYERS_AT_ONCE, str)
    form = RosterForm(season, list(page), request.POST or None)
    if form.is_valid():
        with form.showing_problems():
            note_players(season, form.items(), by=request.user)
            messages.success(request, _("Saved."))
            return redirect(request.get_full_path())
    return club_page(
        request,
        "league/seasons/roster.html",
        season.club,
        tab="seasons",
        season=season,
        classes=season.classes.all(),
        page=page,
        form=form,
        alone=_without_partner(season),
    )


def _without_partner(season: Season) -> list[str]:
    numbered = list(season.roster.exclude(couple=None).values_list("couple", "player__name"))
    sizes = Counter(couple for couple, _name in numbered)
    return [name for couple, name in numbered if sizes[couple] == 1]
