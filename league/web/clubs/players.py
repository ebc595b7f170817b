from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from league.engine.names import search_key
from league.models import Club, Player, Role
from league.services.players import (
    delete_player,
    has_history,
    update_player,
)
from league.services.typed_names import add_by_name
from league.web.clubs.forms import NamesForm, PlayerForm
from league.web.shared.problems import problems_on, reporting, some_names, warn
from league.web.shared.rendering import club_page
from league.web.shared.requests import club_for, player_for

PER_PAGE = 250


def players(request: HttpRequest, slug: str) -> HttpResponse:
    adding = request.method == "POST"
    club = club_for(request, slug, Role.ORGANISER if adding else Role.MEMBER)
    form = NamesForm(request.POST if adding else None)
    if form.is_valid():
        with problems_on(form):
            _add(request, club, form.cleaned_data["names"])
            return redirect("players", slug)
    query = request.GET.get("q", "").strip()
    found = _search(club, query)
    return club_page(
        request,
        "league/clubs/players.html",
        club,
        tab="players",
        form=form,
        query=query,
        page=Paginator(found, PER_PAGE).get_page(request.GET.get("page")),
    )


def edit(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk, Role.ORGANISER)
    form = PlayerForm(request.POST or None, player)
    if form.is_valid():
        with problems_on(form):
            update_player(player, by=request.user, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("players", player.club.slug)
        player.refresh_from_db()
    return club_page(
        request,
        "league/clubs/player_edit.html",
        player.club,
        tab="players",
        player=player,
        form=form,
        has_history=has_history(player),
    )


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk, Role.ORGANISER)
    with reporting(request, _("%(player)s has been deleted.") % {"player": player}):
        delete_player(player, by=request.user)
    return redirect("players", player.club.slug)


def _add(request: HttpRequest, club: Club, names: list[str]) -> None:
    named = add_by_name(club, names, by=request.user)
    if added := named.new:
        message = ngettext("Added %(count)s player.", "Added %(count)s players.", len(added))
        messages.success(request, message % {"count": len(added)})
    if named.known:
        message = _("Already in the club: %(names)s. For a namesake, add an initial or a number.")
        messages.warning(request, message % {"names": some_names(named.known)})
    warn(request, named.warnings)


def _search(club: Club, query: str) -> list[Player]:
    """In Python, because SQLite can't match "zoe" to "Zoë"."""
    words = search_key(query).split()
    roster = club.players.order_by("is_retired", "sort_name", "id")
    return [each for each in roster if all(word in search_key(each.name) for word in words)]
