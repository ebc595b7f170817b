from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, ShownInline, own
from league.admin.site import site
from league.models import Division, League
from league.queries.access import Actor
from league.services.leagues import drafting, leagues
from league.services.leagues.next_season import start_next_season
from league.web.leagues.drafting_forms import DatesField


class LeagueAdminForm(forms.ModelForm[League]):
    skip_dates = DatesField(label=_("Dates to skip"))

    def clean_skip_dates(self) -> list[str]:
        return [day.isoformat() for day in self.cleaned_data["skip_dates"]]


class DivisionInline(ShownInline):
    model = Division
    fields = ("level", "name", "tournament")


@admin.register(League, site=site)
class LeagueAdmin(ClubAdmin[League]):
    """A new one needs its teams and rules at once, so it is made on the club's own page."""

    form = LeagueAdminForm
    list_display = ("name", "club", "first_date")
    list_filter = (own("club"),)
    list_select_related = ("club",)
    search_fields = ("name",)
    fields = ("club", "name", "first_date", "every_days", "skip_dates", "promoted")
    readonly_fields = ("club",)
    inlines = (DivisionInline,)
    actions = ("draft_again", "publish", "next_season")

    def update(self, stored: League, changes: Changes, inlines: Any, by: Actor) -> None:
        if "skip_dates" in changes:
            changes["skip_dates"] = list(map(date.fromisoformat, changes["skip_dates"]))
        leagues.update_league(stored, by=by, **changes)

    def remove(self, stored: League, by: Actor) -> None:
        leagues.delete_league(stored, by=by)

    @admin.action(description=_("Draft again"))
    def draft_again(self, request: HttpRequest, chosen: QuerySet[League]) -> None:
        self.for_each(request, chosen, drafting.draft_again)

    @admin.action(description=_("Publish the fixtures"))
    def publish(self, request: HttpRequest, chosen: QuerySet[League]) -> None:
        self.for_each(request, chosen, drafting.publish_league)

    @admin.action(description=_("Draft the next season"))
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
