from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.models import Player
from league.queries.access import players_shown_to, sees_everything
from league.queries.people.attendance import attendance_of
from league.queries.people.matches import match_ids_of, played_matches
from league.queries.ratings import best_partners, head_to_head, history_of, ratings_of
from league.services.players import update_player
from league.web.people.rating_chart import chart_of
from league.web.shared.problems import reporting
from league.web.shared.rendering import club_page
from league.web.shared.requests import player_for, whole_number

MATCHES_A_PAGE = 20
PARTNERS, OPPONENTS = 5, 8


@require_safe
def player_page(request: HttpRequest, pk: int) -> HttpResponse:
    """A visitor gets only the name, and the matches of public tournaments."""
    player = get_object_or_404(players_shown_to(request.user), pk=pk)
    is_member = sees_everything(request.user, player.club_id)
    met = None
    if is_member and "met" in request.GET:
        met = get_object_or_404(player.club.players, pk=whole_number(request.GET["met"]))
    ids = match_ids_of(player, public_only=not is_member, met=met.pk if met else None)
    page = Paginator(list(ids), MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return club_page(
        request,
        "league/people/player.html",
        player.club,
        tab="players",
        player=player,
        is_own=player.user_id is not None and player.user_id == request.user.pk,
        met=met,
        page=page,
        matches=played_matches(player, page),
        **(_career(request, player) if is_member else {}),
    )


def _career(request: HttpRequest, player: Player) -> dict[str, Any]:
    ratings = list(ratings_of(player))
    shown: dict[str, Any] = {"ratings": ratings, "attendance": attendance_of(player)}
    if not ratings:
        return shown
    rating = next((x for x in ratings if x.rating_list.game == request.GET.get("game")), ratings[0])
    everyone = "everyone" in request.GET
    partners = best_partners(rating, None if everyone else PARTNERS + 1)
    opponents = head_to_head(rating, None if everyone else OPPONENTS + 1)
    return shown | {
        "rating": rating,
        "chart": chart_of(history_of(rating)),
        "partners": partners if everyone else partners[:PARTNERS],
        "opponents": opponents if everyone else opponents[:OPPONENTS],
        "has_met_more": not everyone and (len(partners) > PARTNERS or len(opponents) > OPPONENTS),
    }


@require_POST
def retire(request: HttpRequest, pk: int) -> HttpResponse:
    player = player_for(request, pk)
    retired = "back" not in request.POST
    done = _("%(player)s is retired.") if retired else _("%(player)s is playing again.")
    with reporting(request, done % {"player": player}):
        update_player(player, by=request.user, is_retired=retired)
    return redirect(player)
