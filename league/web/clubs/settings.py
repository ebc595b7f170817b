from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from league.downloads import download
from league.errors import InvalidInput
from league.models import Club, Membership, Role
from league.queries.access import clubs_of, has_role
from league.services.club_export import export_club
from league.services.clubs import change_role, remove_member, update_club
from league.services.demo import remove_demo_club
from league.services.invitations import open_invitations, roles_to_give
from league.web.clubs.forms import ClubForm, RoleForm
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for


def settings(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.OWNER if request.method == "POST" else Role.ORGANISER)
    form = ClubForm(request.POST or None, initial={"name": club.name, "time_zone": club.time_zone})
    if form.is_valid():
        with problems_on(form):
            update_club(club, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-settings", slug)
        club.refresh_from_db()
    return club_page(
        request,
        "league/clubs/settings.html",
        club,
        tab="club-settings",
        form=form,
        memberships=club.memberships.select_related("user").order_by("user__name", "id"),
        invitations=open_invitations().filter(club=club),
        has_rule_books=club.rule_books.exists(),
        roles=list(Role),
        roles_to_give=roles_to_give(request.user, club),
    )


@require_GET
def club_data(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug)
    return download(export_club(club, by=request.user), club.name, "zip")


@require_POST
def remove_demo(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug, is_demo=True)
    with reporting(request, _("The demo club has been deleted.")):
        remove_demo_club(club, by=request.user)
        return redirect("home")
    return redirect("club-settings", slug)


@require_POST
def set_role(request: HttpRequest, pk: int) -> HttpResponse:
    membership = _membership(request, pk)
    with reporting(request, _("Saved.")):
        change_role(membership, posted_role(request), by=request.user)
    return _back(request, membership.club)


@require_POST
def remove(request: HttpRequest, pk: int) -> HttpResponse:
    membership = _membership(request, pk)
    done = _("%(name)s has left %(club)s.") % {"name": membership.user, "club": membership.club}
    with reporting(request, done):
        remove_member(membership, by=request.user)
    return _back(request, membership.club)


def posted_role(request: HttpRequest) -> Role:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise InvalidInput(_("Choose a role."), "role")
    return Role(form.cleaned_data["role"])


def _membership(request: HttpRequest, pk: int) -> Membership:
    visible = Membership.objects.filter(club__in=clubs_of(request.user))
    return get_object_or_404(visible.select_related("club", "user"), pk=pk)


def _back(request: HttpRequest, club: Club) -> HttpResponse:
    """Someone who stepped down can no longer open the settings."""
    if has_role(request.user, club.pk, Role.ORGANISER):
        return redirect("club-settings", club.slug)
    return redirect("account")
