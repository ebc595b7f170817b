from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from league.models import Role
from league.queries.people.duplicates import suspected_duplicates
from league.services.people.merging import merge_players, preview_merge
from league.web.shared.problems import reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, player_for, shows_a_form, whole_number


@require_safe
def duplicates(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    suspects = suspected_duplicates(club)
    return club_page(
        request, "league/people/duplicates.html", club, tab="players", suspects=suspects
    )


@shows_a_form
def merge(request: HttpRequest, pk: int) -> HttpResponse:
    """Choose the duplicate, read what will happen, and confirm."""
    player = player_for(request, pk, Role.ORGANISER)
    others, preview = player.club.players.exclude(pk=pk), None
    if chosen := request.GET.get("duplicate"):
        duplicate = get_object_or_404(others, pk=whole_number(chosen))
        if request.method == "POST":
            with reporting(request, _("They are now one player.")):
                merge_players(player, duplicate, by=request.user)
                return redirect(player)
        preview = preview_merge(player, duplicate, by=request.user)
    return club_page(
        request,
        "league/people/merge.html",
        player.club,
        tab="players",
        player=player,
        others=others,
        preview=preview,
    )
