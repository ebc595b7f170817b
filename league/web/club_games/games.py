"""Naming, changing and deleting a club's own games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.models import ClubGame, Role
from league.queries.access import clubs_of
from league.queries.club_games import games_of
from league.queries.dates_of_play import latest_tournaments
from league.queries.plays import finished_by_game
from league.services.assigning_games import assign_tournaments, assignable_tournaments
from league.services.club_games import (
    check_deleting,
    create_game,
    delete_game,
    settings_of,
    update_game,
)
from league.services.permissions import require_role
from league.web.club_games.game_form import GameForm
from league.web.shared.offers import allows
from league.web.shared.problems import problems_on, reporting
from league.web.shared.rendering import club_page, page_of
from league.web.shared.requests import club_for, shows_a_form, whole_number

GAMES_A_PAGE = 50
MOST_TO_ASSIGN = 500


@require_safe
def games(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.MEMBER)
    finished = finished_by_game(club.pk)
    lines = [(game, finished.get(key, 0)) for key, game in games_of(club.pk).items()]
    page = page_of(request, lines, GAMES_A_PAGE, lambda line: line[0].name)
    return club_page(request, "league/club_games/games.html", club, tab="club", page=page)


@shows_a_form
def new_game(request: HttpRequest, slug: str) -> HttpResponse:
    club = club_for(request, slug, Role.ORGANISER)
    form = GameForm(request.POST or None)
    if form.is_valid():
        with problems_on(form):
            added = create_game(club, by=request.user, **form.cleaned_data)
            messages.success(request, _("%(game)s is one of the club's games.") % {"game": added})
            return redirect("club-games", slug)
    return club_page(request, "league/club_games/game.html", club, tab="club", form=form)


@shows_a_form
def game(request: HttpRequest, pk: int) -> HttpResponse:
    found = _game_for(request, pk)
    form = GameForm(request.POST or None, initial=settings_of(found))
    if form.is_valid():
        with problems_on(form):
            update_game(found, by=request.user, **form.cleaned_data)
            messages.success(request, _("%(game)s is saved.") % {"game": found})
            return redirect("club-games", found.club.slug)
        found.refresh_from_db()
    others = assignable_tournaments(found.club).exclude(game=found.key)
    return club_page(
        request,
        "league/club_games/game.html",
        found.club,
        tab="club",
        form=form,
        game=found,
        others=latest_tournaments(others, found.club)[:MOST_TO_ASSIGN],
        can_delete=allows(check_deleting, found),
    )


@require_POST
def assign(request: HttpRequest, pk: int) -> HttpResponse:
    found = _game_for(request, pk)
    if ids := [whole_number(each) for each in request.POST.getlist("tournaments")]:
        done = _("They are now tournaments of %(game)s, and the ratings follow.") % {"game": found}
        with reporting(request, done):
            assign_tournaments(found.club, found.key, ids, by=request.user)
    else:
        messages.error(request, _("Tick the tournaments first."))
    return redirect("club-game", pk)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    found = _game_for(request, pk)
    with reporting(request, _("%(game)s is deleted.") % {"game": found}):
        delete_game(found, by=request.user)
    return redirect("club-games", found.club.slug)


def _game_for(request: HttpRequest, pk: int) -> ClubGame:
    found = get_object_or_404(ClubGame.objects.filter(club__in=clubs_of(request.user)), pk=pk)
    require_role(request.user, found.club_id, Role.ORGANISER)
    return found
