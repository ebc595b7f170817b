from typing import Any

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from league.models import Club, Tournament
from league.queries.access import role_in
from league.web.shared.navigation import Viewer, club_tabs, tournament_tabs


class FormRenderer(TemplatesSetting):
    """Makes `{{ form }}` and `{{ field.as_field_group }}` fit the stylesheet."""

    form_template_name = "league/forms/form.html"
    field_template_name = "league/forms/field.html"


def club_page(
    request: HttpRequest, template: str, club: Club, *, tab: str = "", **context: Any
) -> HttpResponse:
    """Renders with `club`, `viewer` and the club's tabs, and with times in the club's zone."""
    viewer = Viewer(role_in(request.user, club.pk))
    tabs = (
        tournament_tabs(context["tournament"], viewer)
        if context.get("tournament")
        else club_tabs(club, viewer)
    )
    with timezone.override(club.time_zone):
        frame = {"club": club, "viewer": viewer, "tabs": tabs, "tab": tab}
        return render(request, template, frame | context)


def tournament_page(
    request: HttpRequest, template: str, tournament: Tournament, *, tab: str = "", **context: Any
) -> HttpResponse:
    return club_page(request, template, tournament.club, tab=tab, tournament=tournament, **context)
