from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.models import Role, Venue
from league.queries.access import venues_visible_to
from league.queries.fixtures.dates import overfull_days
from league.queries.sessions.planning import today_at
from league.services.permissions import require_role
from league.services.teams import venues
from league.web.shared.offers import allows
from league.web.shared.problems import problems_on, reporting, some_names
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, shows_a_form
from league.web.teams.forms import VenueForm


@shows_a_form
def new(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    form = VenueForm(request.POST or None)
    if form.is_valid():
        with problems_on(form):
            venues.create_venue(club, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("teams", slug)
    return club_page(request, "league/teams/venue.html", club, tab="club", form=form)


@shows_a_form
def edit(request: HttpRequest, pk: int) -> HttpResponse:
    venue = _venue(request, pk)
    form = VenueForm(request.POST or None, initial=model_to_dict(venue))
    if form.is_valid():
        with problems_on(form):
            venues.update_venue(venue, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            warn_if_overfull(request, venue)
            return redirect("teams", venue.club.slug)
        venue.refresh_from_db()
    return club_page(
        request,
        "league/teams/venue.html",
        venue.club,
        tab="club",
        form=form,
        venue=venue,
        may_delete=allows(venues.check_venue_deletion, venue),
    )


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    venue = _venue(request, pk)
    with reporting(request, _("%(name)s has been deleted.") % {"name": venue}):
        venues.delete_venue(venue, by=request.user)
    return redirect("teams", venue.club.slug)


def warn_if_overfull(request: HttpRequest, venue: Venue | None) -> None:
    if venue and (days := overfull_days(venue, today_at(venue.club))):
        message = _("%(venue)s has more fixtures than it has room for on these dates: %(dates)s.")
        dates = some_names([date_format(day) for day in days])
        messages.warning(request, message % {"venue": venue, "dates": dates})


def _venue(request: HttpRequest, pk: int) -> Venue:
    venue = get_object_or_404(venues_visible_to(request.user), pk=pk)
    require_role(request.user, venue.club_id, Role.ORGANISER)
    return venue
