"""The organiser's page for how results come in: the hall's rules and scorers' passes."""

import segno
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from league.models import NAME_LENGTH, Reporting, Role, ScorerPass, Tournament
from league.queries.results.reporting import hall_rules_of
from league.queries.results.writers import secret_of, valid_passes
from league.server.addresses import phone_addresses, phones_can_connect
from league.services.results.reporting import issue_pass, revoke_pass, set_hall_rules
from league.web.shared.problems import problems_on
from league.web.shared.rendering import tournament_page
from league.web.shared.requests import shows_a_form, tournament_for


class RulesForm(forms.Form):
    reporting = forms.ChoiceField(
        label=_("When does a result from a table count?"),
        help_text=_(
            "Both codes are on one slip, so agreement guards against mistakes, not against cheats."
        ),
        choices=Reporting.choices,
        widget=forms.RadioSelect,
    )
    auto_draw = forms.BooleanField(
        label=_("Draw the next round when the last result is in"),
        help_text=_("It is published at once, so you can stay at your own table."),
        required=False,
    )


class PassForm(forms.Form):
    name = forms.CharField(
        label=_("Who is it for?"),
        help_text=_("Shown in the history of each result that they enter."),
        max_length=NAME_LENGTH,
        required=False,
    )


@shows_a_form
def reporting(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    rules = hall_rules_of(tournament)
    is_for_a_pass = "name" in request.POST
    initial = {"reporting": rules.reporting, "auto_draw": rules.auto_draw}
    form = RulesForm(None if is_for_a_pass else request.POST or None, initial=initial)
    pass_form = PassForm(request.POST if is_for_a_pass else None)
    if form.is_valid():
        with problems_on(form):
            set_hall_rules(tournament, form.cleaned_data, by=request.user)
            messages.success(request, _("Saved."))
            return redirect("reporting", pk)
    if pass_form.is_valid():
        with problems_on(pass_form):
            issued = issue_pass(tournament, pass_form.cleaned_data["name"], by=request.user)
            return redirect("scorer-pass", pk, issued.pk)
    return tournament_page(
        request,
        "league/results/reporting.html",
        tournament,
        tab="hall",
        form=form,
        pass_form=pass_form,
        passes=valid_passes().filter(tournament=tournament),
    )


@require_safe
@never_cache
def show_pass(request: HttpRequest, pk: int, pass_id: int) -> HttpResponse:
    tournament, scorer_pass = _pass_for(request, pk, pass_id)
    addresses = phone_addresses() if phones_can_connect() else []
    origin = next(iter(addresses), request.build_absolute_uri("/")).rstrip("/")
    link = origin + reverse("use-pass", args=[secret_of(scorer_pass)])
    return tournament_page(
        request,
        "league/results/pass.html",
        tournament,
        tab="hall",
        scorer_pass=scorer_pass,
        link=link,
        picture=segno.make_qr(link).svg_inline(light="#fff", omitsize=True),
        phones_are_out=not addresses,
    )


@require_POST
def revoke(request: HttpRequest, pk: int, pass_id: int) -> HttpResponse:
    revoke_pass(_pass_for(request, pk, pass_id)[1], by=request.user)
    messages.success(request, _("The pass no longer works."))
    return redirect("reporting", pk)


def _pass_for(request: HttpRequest, pk: int, pass_id: int) -> tuple[Tournament, ScorerPass]:
    tournament = tournament_for(request, pk, Role.ORGANISER)
    return tournament, get_object_or_404(valid_passes(), tournament=tournament, pk=pass_id)
