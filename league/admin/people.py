"""Ratings, and the actions on players and tournaments that belong with them."""

from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin, named_game, own
from league.admin.site import site
from league.downloads import download
from league.models import Club, Player, Rating, RatingList, Tournament
from league.queries.games import game_name
from league.queries.ratings import BULKY
from league.services.people.privacy import export_person
from league.services.players import update_player
from league.services.ratings import request_rebuild
from league.services.seeding import seed_by_rating

Players = QuerySet[Player]


@admin.register(RatingList, site=site)
class RatingListAdmin(ClubAdmin[RatingList]):
    list_display = (named_game, "club", "is_outdated", "rebuild_began")
    list_filter = (own("club"), "is_outdated")
    list_select_related = ("club",)
    actions = ("rebuild",)

    @admin.action(description=_("Work out their clubs' ratings again"))
    def rebuild(self, request: HttpRequest, chosen: QuerySet[RatingList]) -> None:
        clubs: QuerySet[Any] = Club.objects.filter(pk__in=chosen.values("club"))
        self.for_each(request, clubs, request_rebuild)


@admin.register(Rating, site=site)
class RatingAdmin(ClubAdmin[Rating]):
    club_path = "rating_list__club"
    list_display = ("player", "game", "rating", "played", "won", "drawn", "form")
    list_filter = (own("rating_list__club"), own("rating_list"))
    list_select_related = ("player", "rating_list")
    search_fields = ("player__name",)
    fields = ("player", "rating_list", "rating", "mu", "sigma", "played", "won", "drawn", "form")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Rating]:
        return super().get_queryset(request).defer(*BULKY)

    @admin.display(description=_("game"), ordering="rating_list__game")
    def game(self, rating: Rating) -> str:
        return game_name(rating.rating_list.game)

    @admin.display(description=_("rating"), ordering="mu")
    def rating(self, rating: Rating) -> int:
        return rating.points


@admin.action(description=_("Retire"))
def retire(page: ClubAdmin[Player], request: HttpRequest, chosen: Players) -> None:
    page.for_each(request, chosen, partial(update_player, is_retired=True))


@admin.action(description=_("Merge two players…"))
def merge(page: ClubAdmin[Player], request: HttpRequest, chosen: Players) -> HttpResponse | None:
    """Leads to the preview."""
    pair = list(chosen.order_by("id")[:3])
    if len(pair) != 2 or pair[0].club_id != pair[1].club_id:
        page.message_user(request, _("Choose two players of one club."), messages.ERROR)
        return None
    return redirect(reverse("player-merge", args=[pair[0].pk], query={"duplicate": pair[1].pk}))


@admin.action(description=_("Download one person's data"))
def export(page: ClubAdmin[Player], request: HttpRequest, chosen: Players) -> HttpResponse | None:
    player = _only(page, request, chosen)
    return download(export_person(player, by=request.user), player.name, "json") if player else None


@admin.action(description=_("Anonymise one person…"))
def forget(page: ClubAdmin[Player], request: HttpRequest, chosen: Players) -> HttpResponse | None:
    """Leads to the page that asks for consent."""
    player = _only(page, request, chosen)
    return redirect("player-anonymise", player.pk) if player else None


@admin.action(description=_("Seed by rating"))
def seed(page: ClubAdmin[Tournament], request: HttpRequest, chosen: QuerySet[Tournament]) -> None:
    page.for_each(request, chosen, seed_by_rating)


def _only(page: ClubAdmin[Player], request: HttpRequest, chosen: Players) -> Player | None:
    if chosen.count() != 1:
        page.message_user(request, _("Choose one player."), messages.ERROR)
        return None
    return chosen.get()


PLAYER_ACTIONS = (retire, merge, export, forget)
