"""The prize list, on a screen and on paper, and the form that sets it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.errors import InvalidInput
from league.models import Role
from league.queries.prizes import prize_list, prize_warnings
from league.services.prizes import set_prizes
from league.web.prizes.forms import PrizesForm
from league.web.shared.rendering import tournament_page, viewer_in
from league.web.shared.requests import shows_a_form, tournament_for


@require_safe
def prizes(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    viewer = viewer_in(request, tournament.club_id)
    return tournament_page(
        request,
        "league/prizes/prizes.html",
        tournament,
        tab="standings",
        viewer=viewer,
        prizes=prize_list(tournament),
        warnings=prize_warnings(tournament) if viewer.organiser else [],
    )


@require_safe
def paper(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk)
    template = "league/prizes/paper.html"
    return tournament_page(request, template, tournament, tab="hall", prizes=prize_list(tournament))


@shows_a_form
def settings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    form = PrizesForm(tournament, request.POST or None)
    if form.is_valid() and "more" not in request.POST:
        try:
            set_prizes(tournament, form.settings(), consolation=form.consolation(), by=request.user)
        except InvalidInput as invalid:
            form.show(invalid)
        else:
            messages.success(request, _("The prizes are saved."))
            return redirect("prizes", pk)
    template = "league/prizes/settings.html"
    return tournament_page(request, template, tournament, tab="tournament-settings", form=form)
