from typing import Any

from django.contrib import admin
from django.db.models import F, Max, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from league.admin.base import Changes, ClubAdmin, OrderedAsFetched, own
from league.admin.long_lists import list_of
from league.admin.pages import PagesAdmin
from league.admin.released_forms import ReleasedSeasonForm
from league.admin.site import site
from league.models import (
    Club,
    ClubSession,
    ExtraTable,
    Role,
    Season,
    SeasonAdjustment,
    SeasonClass,
    SeasonPlayer,
)
from league.queries.access import Actor, clubs_of
from league.queries.seasons.seasons import with_champions
from league.services.seasons import roster, seasons, tables


def _open_seasons(request: HttpRequest) -> QuerySet[Season]:
    own_clubs = clubs_of(request.user, Role.ORGANISER)
    return Season.objects.filter(club__in=own_clubs, closed_at=None).select_related("club")


@admin.register(Season, site=site)
class SeasonAdmin(ReleasedSeasonForm):
    list_display = ("name", "club", "last_session", "closed_at", "champion")
    list_filter = (own("club"), ("closed_at", admin.EmptyFieldListFilter))
    list_select_related = ("club",)
    search_fields = ("name",)
    actions = ("close", "reopen")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        latest = Max("sessions__date", filter=Q(sessions__is_cancelled=False))
        dated = super().get_queryset(request).annotate(last_session=latest)
        return with_champions(dated).order_by(F("last_session").desc(nulls_first=True), "-id")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[OrderedAsFetched]:
        return OrderedAsFetched

    def new_page(self, parent: Club) -> str:
        return reverse("season-new", args=[parent.slug])

    def own_page(self, obj: Season) -> str:
        return reverse("season-settings", args=[obj.pk])

    def facts(self, obj: Season) -> list[object]:
        won = gettext("Champion: %(name)s") % {"name": self.champion(obj)}
        return [obj.club, won] if obj.is_closed else [obj.club]

    def tabs(self, obj: Season) -> dict[str, str]:
        tabs = {gettext("Settings"): self.own_page(obj)}
        if not obj.is_closed:
            tabs[gettext("Classes")] = reverse("season-classes", args=[obj.pk])
            tabs[gettext("Players")] = reverse("season-roster", args=[obj.pk])
        return tabs | {gettext("Sessions"): list_of(ClubSession, season=obj.pk)}

    def remove(self, stored: Season, by: Actor) -> None:
        seasons.delete_season(stored, by=by)

    @admin.display(description=_("last session"), ordering="last_session")
    def last_session(self, season: Any) -> Any:
        return season.last_session

    @admin.display(description=_("champion"))
    def champion(self, season: Season) -> str:
        return ", ".join(map(str, season.first_champions)) if season.is_closed else "–"

    @admin.action(description=_("Close the season"))
    def close(self, request: HttpRequest, chosen: QuerySet[Season]) -> None:
        self.for_each(request, chosen, seasons.close_season)

    @admin.action(description=_("Reopen the season"))
    def reopen(self, request: HttpRequest, chosen: QuerySet[Season]) -> None:
        self.for_each(request, chosen, seasons.reopen_season)


@admin.register(SeasonAdjustment, site=site)
class SeasonAdjustmentAdmin(ClubAdmin[SeasonAdjustment]):
    club_path = "season__club"
    list_display = ("player", "points", "reason", "date", "season")
    list_filter = (own("season"),)
    list_select_related = ("player", "season")
    search_fields = ("player__name", "reason")
    fields = ("season", "player", "points", "reason", "date")

    def create(self, values: Changes, inlines: Any, by: Actor) -> SeasonAdjustment:
        return seasons.add_adjustment(by=by, **values)

    def remove(self, stored: SeasonAdjustment, by: Actor) -> None:
        seasons.remove_adjustment(stored, by=by)


@admin.register(ExtraTable, site=site)
class ExtraTableAdmin(PagesAdmin[ExtraTable]):
    club_path = "season__club"
    list_display = ("name", "season")
    list_filter = (own("season"),)
    list_select_related = ("season",)
    search_fields = ("name",)

    def parents(self, request: HttpRequest) -> QuerySet[Season]:
        return _open_seasons(request)

    def new_page(self, parent: Season) -> str:
        return reverse("season-table-new", args=[parent.pk])

    def own_page(self, obj: ExtraTable) -> str:
        return reverse("season-table-settings", args=[obj.season_id, obj.pk])

    def remove(self, stored: ExtraTable, by: Actor) -> None:
        tables.remove_table(stored, by=by)


@admin.register(SeasonClass, site=site)
class SeasonClassAdmin(PagesAdmin[SeasonClass]):
    """Classes depend on their order, so one form has all of a season's."""

    club_path = "season__club"
    list_display = ("name", "least_average", "season")
    list_filter = (own("season"),)
    list_select_related = ("season",)
    search_fields = ("name",)

    def parents(self, request: HttpRequest) -> QuerySet[Season]:
        return _open_seasons(request)

    def new_page(self, parent: Season) -> str:
        return reverse("season-classes", args=[parent.pk])

    def own_page(self, obj: SeasonClass) -> str:
        return self.new_page(obj.season)

    def heading(self, obj: SeasonClass) -> str:
        return str(obj.season)


@admin.register(SeasonPlayer, site=site)
class SeasonPlayerAdmin(ClubAdmin[SeasonPlayer]):
    club_path = "season__club"
    list_display = fields = ("player", "season", "season_class", "starting_average", "couple")
    list_filter = (own("season"),)
    list_select_related = ("player", "season", "season_class")
    search_fields = ("player__name",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("player", "season")

    def update(self, stored: SeasonPlayer, changes: Changes, inlines: Any, by: Actor) -> None:
        if chosen := changes.get("season_class"):
            changes = changes | {"season_class": chosen.pk}
        roster.note_players(stored.season, [{"player": stored.player_id, **changes}], by=by)
