from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import ClubAdmin, own
from league.admin.long_lists import list_of
from league.admin.pages import PagesAdmin
from league.admin.site import site
from league.models import Club, Division, League
from league.queries.access import Actor
from league.services.leagues import drafting, leagues
from league.services.leagues.next_season import start_next_season


@admin.register(League, site=site)
class LeagueAdmin(PagesAdmin[League]):
    list_display = ("name", "club", "first_date")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name",)
    actions = ("draft_again", "publish", "next_season")

    def new_page(self, parent: Club) -> str:
        return reverse("league-new", args=[parent.slug])

    def own_page(self, obj: League) -> str:
        return reverse("league-draft", args=[obj.pk])

    def facts(self, obj: League) -> list[object]:
        return [obj.club]

    def tabs(self, obj: League) -> dict[str, str]:
        return {
            gettext("Overview"): self.own_page(obj),
            gettext("Settings"): reverse("league-settings", args=[obj.pk]),
            gettext("Divisions"): list_of(Division, league=obj.pk),
        }

    def remove(self, stored: League, by: Actor) -> None:
        leagues.delete_league(stored, by=by)

    @admin.action(description=_("Draft again"))
    def draft_again(self, request: HttpRequest, chosen: QuerySet[League]) -> None:
        self.for_each(request, chosen, drafting.draft_again)

    @admin.action(description=_("Publish the fixtures"))
    def publish(self, request: HttpRequest, chosen: QuerySet[League]) -> None:
        self.for_each(request, chosen, drafting.publish_league)

    @admin.action(description=_("Set up next season"))
    def next_season(self, request: HttpRequest, chosen: QuerySet[League]) -> None:
        self.for_each(request, chosen, start_next_season)


@admin.register(Division, site=site)
class DivisionAdmin(ClubAdmin[Division]):
    club_path = "league__club"
    list_display = ("name", "league", "level", "tournament")
    list_filter = (own("league"),)
    list_select_related = ("league", "tournament")
    search_fields = ("name", "league__name")
    fields = ("league", "name", "level", "tournament")
